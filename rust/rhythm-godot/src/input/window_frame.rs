//! Leaves a window's title bar, borders and menu to the engine's own poll.
//!
//! Windows follows a drag in a loop of its own, inside whichever poll delivered the press. Godot
//! runs frames from that loop only if it was not entered from a frame, as our polls always are.

/// Whether a poll now would begin such a loop, or take the mouse's messages from one.
#[cfg(windows)]
pub fn is_in_use() -> bool {
    use std::ptr::null_mut;

    use windows_sys::Win32::System::Threading::GetCurrentThreadId;
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        GUI_INMENUMODE, GUI_INMOVESIZE, GUITHREADINFO, GetGUIThreadInfo, MSG, PM_NOREMOVE,
        PeekMessageW, WM_NCLBUTTONDOWN, WM_NCPOINTERDOWN, WM_NCXBUTTONDBLCLK, WM_SYSCOMMAND,
    };

    let mut thread = GUITHREADINFO {
        cbSize: size_of::<GUITHREADINFO>() as u32,
        ..Default::default()
    };
    // SAFETY: the structure is ours to write, and carries its size.
    unsafe { GetGUIThreadInfo(GetCurrentThreadId(), &mut thread) };
    // SAFETY: the message is ours to write, and no window means every window of this thread.
    let is_waiting = |first, last| unsafe {
        PeekMessageW(&mut MSG::default(), null_mut(), first, last, PM_NOREMOVE) != 0
    };
    thread.flags & (GUI_INMOVESIZE | GUI_INMENUMODE) != 0
        || is_waiting(WM_NCLBUTTONDOWN, WM_NCXBUTTONDBLCLK)
        || is_waiting(WM_NCPOINTERDOWN, WM_NCPOINTERDOWN)
        || is_waiting(WM_SYSCOMMAND, WM_SYSCOMMAND)
}

/// Elsewhere another program moves the window.
#[cfg(not(windows))]
pub fn is_in_use() -> bool {
    false
}
