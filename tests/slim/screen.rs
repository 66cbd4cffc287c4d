//! Stands between Godot and the library `$SCREENED_LIBRARY`, and hides from it the classes, methods
//! and interface functions in `$SCREENED_NAMES`. It answers for them as a build without them does.

use std::env;
use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::transmute_copy;
use std::ptr::null;
use std::sync::OnceLock;

type Pointer = *const c_void;
type Find = unsafe extern "C" fn(*const c_char) -> Pointer;
/// A `StringName` is one pointer, which is the same for equal names.
type Name = *const usize;

static ENGINE: OnceLock<Find> = OnceLock::new();
static HIDDEN: OnceLock<Vec<(CString, usize)>> = OnceLock::new();

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: i32) -> Pointer;
    fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
}

fn engine<F>(name: &CStr) -> F {
    // SAFETY: each caller gives the type that the engine's header has for that name.
    unsafe { transmute_copy(&ENGINE.wait()(name.as_ptr())) }
}

fn is_hidden(name: Name) -> bool {
    // SAFETY: the library passes live names.
    HIDDEN.wait().iter().any(|it| it.1 == unsafe { *name })
}

#[unsafe(no_mangle)]
extern "C" fn gdext_rust_init(real: Find, handle: Pointer, levels: Pointer) -> u8 {
    ENGINE.get_or_init(|| real);
    let make: extern "C" fn(&mut usize, *const c_char) = engine(c"string_name_new_with_utf8_chars");
    let intern = |text: &str| {
        let (text, mut name) = (CString::new(text).unwrap(), 0);
        make(&mut name, text.as_ptr());
        (text, name)
    };
    let names = env::var("SCREENED_NAMES").unwrap();
    HIDDEN.get_or_init(|| names.split(' ').map(intern).collect());
    let path = CString::new(env::var("SCREENED_LIBRARY").unwrap()).unwrap();
    // SAFETY: the library's entry point has the type of this one.
    let start: extern "C" fn(Find, Pointer, Pointer) -> u8 = unsafe {
        transmute_copy(&dlsym(
            dlopen(path.as_ptr(), 2),
            c"gdext_rust_init".as_ptr(),
        ))
    };
    start(find, handle, levels)
}

unsafe extern "C" fn find(name: *const c_char) -> Pointer {
    // SAFETY: the name ends in zero.
    let name = unsafe { CStr::from_ptr(name) };
    match name.to_bytes() {
        _ if HIDDEN.wait().iter().any(|it| *it.0 == *name) => null(),
        b"classdb_get_class_tag" => find_class as Pointer,
        b"classdb_get_method_bind" => find_method as Pointer,
        _ => engine(name),
    }
}

extern "C" fn find_class(class: Name) -> Pointer {
    let real: extern "C" fn(Name) -> Pointer = engine(c"classdb_get_class_tag");
    if is_hidden(class) {
        null()
    } else {
        real(class)
    }
}

extern "C" fn find_method(class: Name, method: Name, hash: i64) -> Pointer {
    let real: extern "C" fn(Name, Name, i64) -> Pointer = engine(c"classdb_get_method_bind");
    // No method has the name of its class, so the engine logs its usual error.
    let is_missing = is_hidden(class) || is_hidden(method);
    real(class, if is_missing { class } else { method }, hash)
}
