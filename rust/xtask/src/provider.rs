//! A real OpenID Connect provider on loopback, npm's `oidc-provider`, and a browser to use it with.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::command::CommandExt;
use crate::godot::cache;

const CLIENT_ID: &str = "rhythm";
const CLIENT_SECRET: &str = "a secret for tests alone";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const PACKAGE: [(&str, &str); 2] = [
    ("package.json", include_str!("provider/package.json")),
    (
        "package-lock.json",
        include_str!("provider/package-lock.json"),
    ),
];

/// A provider that runs until it is dropped. Any name signs in at it, and names an account.
///
/// ```text
/// if let Some(reason) = Provider::missing()? {
///     return Ok(Completion::ignored_with(reason));
/// }
/// let provider = Provider::start()?;
/// let mut server = Command::new("rhythm-server");  // with --listen 127.0.0.1:0
/// provider.introduce_to(&mut server);
/// // Start the server, and have the game ask it for a URL and a code. Then, as the player:
/// Provider::sign_in(url, code, "ada")?;
/// ```
pub struct Provider {
    node: Child,
    issuer: String,
}

impl Provider {
    /// Why it cannot run here. Under `.ci/run` that is an error.
    pub fn missing() -> Result<Option<String>> {
        let is_here = Command::new(NPM).arg("--version").capture().is_ok();
        crate::excuse_unless(is_here, "Node.js and npm are not installed")
    }

    /// Its first start installs it in the cache folder.
    pub fn start() -> Result<Self> {
        let mut node = node(include_str!("provider/provider.mjs"))
            .args([CLIENT_ID, CLIENT_SECRET])
            .current_dir(install()?)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            // It warns of every setting that would not do in production.
            .stderr(Stdio::null())
            .spawn()
            .context("cannot start node")?;
        let mut said = BufReader::new(node.stdout.take().context("node has no output")?).lines();
        let issuer = (said.by_ref().map_while(Result::ok))
            .find(|line| line.starts_with("http://"))
            .context("the provider did not start")?;
        // It goes on printing notices, and a closed pipe would end it.
        std::thread::spawn(move || said.count());
        Ok(Self { node, issuer })
    }

    /// Gives a `rhythm-server` command this provider's flags and secret.
    pub fn introduce_to(&self, server: &mut Command) {
        server
            .args(["--oidc-issuer", &self.issuer, "--oidc-client-id", CLIENT_ID])
            .env("RHYTHM_OIDC_CLIENT_SECRET", CLIENT_SECRET);
    }

    /// Opens `url` in a fresh browser, types the code, and signs in as `login`. An error has the
    /// text of the page on which that ended.
    pub fn sign_in(url: &str, code: &str, login: &str) -> Result<()> {
        let mut browser = node(include_str!("provider/browser.mjs"));
        let page = browser.args([url, code, login]).read()?;
        ensure!(page.contains("You are signed in"), "{}", page.trim());
        Ok(())
    }
}

impl Drop for Provider {
    fn drop(&mut self) {
        self.node.kill().ok();
        self.node.wait().ok();
    }
}

fn node(script: &str) -> Command {
    let mut node = Command::new("node");
    node.args(["--input-type=module", "--eval", script, "--"]);
    node
}

fn install() -> Result<PathBuf> {
    let mut version = DefaultHasher::new();
    PACKAGE.hash(&mut version);
    let name = format!("oidc-provider-{:016x}", version.finish());
    cache::ensure(&cache::folder()?, &name, |staging, _| {
        for (name, text) in PACKAGE {
            fs::write(staging.join(name), text)?;
        }
        Command::new(NPM)
            .args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"])
            .current_dir(staging)
            .capture()
            .map(drop)
    })
}
