//! A private PulseAudio daemon that plays into nothing, for tests that need a real audio driver.

use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

const START_LIMIT: Duration = Duration::from_secs(20);

pub struct SoundServer {
    daemon: Child,
    folder: TempDir,
}

impl SoundServer {
    pub fn is_installed() -> bool {
        cfg!(target_os = "linux") && Command::new("pulseaudio").arg("--version").output().is_ok()
    }

    pub fn start() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let socket = folder.path().join("socket");
        let daemon = Command::new("pulseaudio")
            .args(["-n", "--use-pid-file=no", "--disable-shm=yes"])
            // It ends by itself if the tests are killed.
            .arg("--exit-idle-time=60")
            // Without rewinds an idle sink is at most 50 ms ahead, instead of two seconds.
            .arg("--load=module-null-sink rate=44100 norewinds=1")
            .arg(format!(
                "--load=module-native-protocol-unix auth-anonymous=1 socket='{}'",
                socket.display()
            ))
            .envs(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder.path())))
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot start pulseaudio")?;
        let mut server = Self { daemon, folder };
        let began = Instant::now();
        while !socket.exists() {
            let alive = server.daemon.try_wait()?.is_none();
            ensure!(
                alive && began.elapsed() < START_LIMIT,
                "pulseaudio did not open its socket"
            );
            thread::sleep(Duration::from_millis(20));
        }
        Ok(server)
    }

    /// Has `godot` play through this daemon.
    pub fn connect<'a>(&self, godot: &'a mut Command) -> &'a mut Command {
        godot
            .args(["--audio-driver", "PulseAudio"])
            .env(
                "PULSE_SERVER",
                format!("unix:{}/socket", self.folder.path().display()),
            )
            .env("XDG_RUNTIME_DIR", self.folder.path())
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        self.daemon.kill().ok();
        self.daemon.wait().ok();
    }
}
