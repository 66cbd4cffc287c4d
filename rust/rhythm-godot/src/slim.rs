//! Loading in a Godot that was built without 3D, or without some of its modules or classes.
//!
//! The bindings look up every method of the engine as they load, and panic if one is missing. So
//! they are given a marker for it, and their calls are watched so that no marker reaches the engine.
//! No object has a missing class, so only making one, or a static call, needs [`has_class`].

use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::{transmute, transmute_copy};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::Engine;
use godot::prelude::*;
use godot::sys;

/// The classes that Rhythm makes objects of, whatever the game.
const NEEDED: [&str; 5] = [
    "AudioStreamPlayer",
    "AudioStreamSynchronized",
    "AudioStreamWAV",
    "HashingContext",
    "InputEventKey",
];

type Pointer = *const c_void;
type Function = unsafe extern "C" fn();
type FindFunction = unsafe extern "C" fn(*const c_char) -> Option<Function>;
type FindMethod = unsafe extern "C" fn(Pointer, Pointer, i64) -> Pointer;
type FindClass = unsafe extern "C" fn(Pointer) -> Pointer;
type Call = unsafe extern "C" fn(Pointer, Pointer, Pointer, Pointer);
type VariantCall = unsafe extern "C" fn(Pointer, Pointer, Pointer, i64, Pointer, Pointer);
type PrintError = unsafe extern "C" fn(*const c_char, *const c_char, *const c_char, i32, u8);
type LevelHook = unsafe extern "C" fn(*mut c_void, sys::GDExtensionInitializationLevel);

/// The engine's own functions, with the signatures of `gdextension_interface.h`.
struct Interface {
    find_function: FindFunction,
    find_method: FindMethod,
    find_class: FindClass,
    call: Call,
    variant_call: VariantCall,
    print_error: PrintError,
}

static INTERFACE: OnceLock<Interface> = OnceLock::new();
/// How the bindings begin and end a level of initialisation.
static HOOKS: OnceLock<[Option<LevelHook>; 2]> = OnceLock::new();
/// A needed class is missing, so none of ours is registered.
static IS_REFUSED: AtomicBool = AtomicBool::new(false);
/// Its address is the marker.
static MISSING: u8 = 0;

impl Interface {
    /// # Safety
    /// `find_function` is the engine's.
    unsafe fn load(find_function: FindFunction) -> Option<Self> {
        unsafe fn find<F>(find_function: FindFunction, name: &CStr) -> Option<F> {
            // SAFETY: `F` is the type of the engine's function of that name.
            unsafe { find_function(name.as_ptr()).map(|function| transmute_copy(&function)) }
        }
        // SAFETY: each field has the type of the function that it is given.
        unsafe {
            Some(Self {
                find_function,
                find_method: find(find_function, c"classdb_get_method_bind")?,
                find_class: find(find_function, c"classdb_get_class_tag")?,
                call: find(find_function, c"object_method_bind_ptrcall")?,
                variant_call: find(find_function, c"object_method_bind_call")?,
                print_error: find(find_function, c"print_error")?,
            })
        }
    }
}

fn interface() -> &'static Interface {
    INTERFACE.wait()
}

/// Whether this Godot has the class.
pub fn has_class(name: &str) -> bool {
    let name = StringName::from(name);
    // SAFETY: the name outlives the call.
    !unsafe { (interface().find_class)(name.string_sys().cast()) }.is_null()
}

/// Works before the bindings do.
fn complain(message: &str) {
    let message = CString::new(message).unwrap_or_default();
    // SAFETY: the three strings end in zero, and outlive the call.
    unsafe { (interface().print_error)(message.as_ptr(), c"Rhythm".as_ptr(), c"".as_ptr(), 0, 1) }
}

/// The entry point that `rhythm.gdextension` names.
#[unsafe(no_mangle)]
unsafe extern "C" fn gdext_rust_init(
    engine: FindFunction,
    library: sys::GDExtensionClassLibraryPtr,
    levels: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    // SAFETY: the engine calls this with its own function and handle, which the bindings get too.
    // They fill in `levels` before it is read.
    unsafe {
        let Some(found) = Interface::load(engine) else {
            return 0;
        };
        INTERFACE.get_or_init(|| found);
        // The interface of Godot 4.4 counts as deprecated in later versions.
        if engine(c"get_godot_version".as_ptr()).is_none() {
            complain("Rhythm cannot run in a Godot that was built with deprecated=no.");
            return 0;
        }
        if crate::start_bindings(Some(find_function), library, levels) == 0 {
            return 0;
        }
        let levels = &mut *levels;
        HOOKS.get_or_init(|| [levels.initialize, levels.deinitialize]);
        levels.initialize = Some(begin_level);
        levels.deinitialize = Some(end_level);
    }
    1
}

unsafe extern "C" fn begin_level(data: *mut c_void, level: sys::GDExtensionInitializationLevel) {
    if level == sys::GDEXTENSION_INITIALIZATION_SCENE {
        let mut missing = NEEDED.to_vec();
        missing.retain(|name| !has_class(name));
        IS_REFUSED.store(!missing.is_empty(), Ordering::Relaxed);
        if !missing.is_empty() {
            complain(&format!(
                "Rhythm cannot run in this build of Godot, which lacks {}. Build the export \
                 template with the module interactive_music, and with these classes: {}.",
                missing.join(", "),
                NEEDED.join(", ")
            ));
        }
    }
    if let [Some(begin), _] = hooks(level) {
        // SAFETY: these are the engine's arguments for this hook.
        unsafe { begin(data, level) }
    }
}

unsafe extern "C" fn end_level(data: *mut c_void, level: sys::GDExtensionInitializationLevel) {
    if let [_, Some(end)] = hooks(level) {
        // SAFETY: these are the engine's arguments for this hook, and the level was begun.
        unsafe { end(data, level) }
    }
}

fn hooks(level: sys::GDExtensionInitializationLevel) -> [Option<LevelHook>; 2] {
    if level >= sys::GDEXTENSION_INITIALIZATION_SCENE && IS_REFUSED.load(Ordering::Relaxed) {
        return [None, None];
    }
    *HOOKS.wait()
}

unsafe extern "C" fn find_function(name: *const c_char) -> Option<Function> {
    // SAFETY: the name ends in zero, and whoever asks for it casts back to that function's type.
    unsafe {
        Some(match CStr::from_ptr(name).to_bytes() {
            b"classdb_get_method_bind" => transmute::<FindMethod, Function>(find_method),
            b"object_method_bind_ptrcall" => transmute::<Call, Function>(call),
            b"object_method_bind_call" => transmute::<VariantCall, Function>(variant_call),
            _ => (interface().find_function)(name)?,
        })
    }
}

unsafe extern "C" fn find_method(class: Pointer, method: Pointer, hash: i64) -> Pointer {
    let engine = interface();
    // SAFETY: the arguments are the bindings', for this very function.
    let find = || unsafe { (engine.find_method)(class, method, hash) };
    // SAFETY: `class` is a `StringName`.
    let lacks_class = || unsafe { (engine.find_class)(class) }.is_null();
    // The core's classes come first. Every build has them, though some are not yet registered.
    let found = if !godot::init::is_class_available::<Engine>() {
        find()
    } else if lacks_class() {
        std::ptr::null()
    } else {
        // A class may lack only its methods for 3D, and the engine logs an error for each.
        let mut settings = Engine::singleton();
        let was_printing = settings.is_printing_error_messages();
        settings.set_print_error_messages(false);
        let found = find();
        settings.set_print_error_messages(was_printing);
        found
    };
    if found.is_null() { marker() } else { found }
}

fn marker() -> Pointer {
    (&raw const MISSING).cast()
}

/// The caller would read a result that was never written, so there is no way on.
fn require(method: Pointer) -> Pointer {
    if method == marker() {
        complain("Rhythm needs a method that this build of Godot lacks. Use a fuller template.");
        std::process::abort();
    }
    method
}

unsafe extern "C" fn call(method: Pointer, object: Pointer, arguments: Pointer, result: Pointer) {
    // SAFETY: the method is the engine's, and the rest are the bindings' arguments for it.
    unsafe { (interface().call)(require(method), object, arguments, result) }
}

unsafe extern "C" fn variant_call(
    method: Pointer,
    object: Pointer,
    arguments: Pointer,
    count: i64,
    result: Pointer,
    error: Pointer,
) {
    // SAFETY: the method is the engine's, and the rest are the bindings' arguments for it.
    unsafe { (interface().variant_call)(require(method), object, arguments, count, result, error) }
}
