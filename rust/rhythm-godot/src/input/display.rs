//! What the display allows, and what drawing costs.

use std::cell::Cell;
use std::time::{Duration, Instant};

use godot::classes::display_server::VSyncMode;
use godot::classes::{DisplayServer, Engine, ProjectSettings, RenderingServer, SceneTree};
use godot::prelude::*;
use rhythm_core::input::Limit;

/// Nothing says when a window has moved to another screen, or the screen to another mode.
const REFRESH_RATE_KEPT: Duration = Duration::from_secs(2);

/// What leaves frames idle, if anything does and input may be polled meanwhile.
pub fn frame_limit() -> Option<Limit> {
    let server = DisplayServer::singleton();
    let vsync = server.window_get_vsync_mode();
    if !can_poll(&server, vsync) {
        return None;
    }
    let period_of = |rate: f64| (rate > 0.0).then(|| 1.0 / rate);
    let timer = period_of(Engine::singleton().get_max_fps().into());
    let waits_for_display = vsync == VSyncMode::ENABLED || vsync == VSyncMode::ADAPTIVE;
    if !waits_for_display {
        return timer.map(Limit::Timer);
    }
    let display = period_of(refresh_rate(&server));
    let slowest = timer.into_iter().chain(display).reduce(f64::max);
    slowest.map(Limit::Vsync)
}

/// Asking is slow: Windows goes through the configuration of every display.
fn refresh_rate(server: &DisplayServer) -> f64 {
    thread_local! {
        static KNOWN: Cell<Option<(f64, Instant)>> = const { Cell::new(None) };
    }
    let (rate, asked) = KNOWN
        .get()
        .filter(|(_, asked)| asked.elapsed() < REFRESH_RATE_KEPT)
        .unwrap_or_else(|| (server.screen_get_refresh_rate().into(), Instant::now()));
    KNOWN.set(Some((rate, asked)));
    rate
}

fn can_poll(server: &DisplayServer, vsync: VSyncMode) -> bool {
    match server.get_name().to_string().as_str() {
        "X11" | "Windows" => true,
        // With vsync, each poll may wait for the compositor's next frame.
        "Wayland" => vsync == VSyncMode::DISABLED,
        // Otherwise events reach the engine only between frames.
        "Android" => ProjectSettings::singleton()
            .get_setting_with_override("input_devices/buffering/agile_event_flushing")
            .booleanize(),
        // On macOS a poll would nest the system's event loop inside itself.
        _ => false,
    }
}

/// The seconds that the processor and the graphics card lately took to draw the main window.
pub fn drawing_time() -> f64 {
    let tree = Engine::singleton().get_main_loop();
    let root = tree.and_then(|tree| tree.try_cast::<SceneTree>().ok()?.get_root());
    root.map_or(0.0, |root| {
        let (mut server, viewport) = (RenderingServer::singleton(), root.get_viewport_rid());
        server.viewport_set_measure_render_time(viewport, true);
        let milliseconds = server.get_frame_setup_time_cpu()
            + server.viewport_get_measured_render_time_cpu(viewport)
            + server.viewport_get_measured_render_time_gpu(viewport);
        milliseconds / 1000.0
    })
}
