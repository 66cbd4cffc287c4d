//! Runs every test against the real command, once on SQLite and once on PostgreSQL.

mod accounts;
mod bad_input;
mod boards;
mod client;
mod hosting;
mod openapi;
mod players;
mod ranks;
mod replays;
mod sign_in;
mod site;

use std::process::ExitCode;
use std::sync::{Arc, LazyLock};

use libtest_mimic::{Arguments, Completion, Trial};
use xtask::{Postgres, Provider};

use site::Site;

type Test = (&'static str, fn(Site));
/// The first test that needs it starts it.
type Shared = Arc<LazyLock<Postgres>>;

macro_rules! tests {
    ($($test:ident),* $(,)?) => {
        pub const TESTS: &[crate::Test] = &[$((concat!(module_path!(), "::", stringify!($test)), $test)),*];
    };
}
use tests;

fn main() -> anyhow::Result<ExitCode> {
    let (no_postgres, no_provider) = (Postgres::missing()?, Provider::missing()?);
    let postgres: Shared = Arc::new(LazyLock::new(|| Postgres::start(&["fsync=off"]).unwrap()));
    let subjects = [
        (hosting::TESTS, None),
        (sign_in::TESTS, no_provider),
        (ranks::TESTS, None),
        (accounts::TESTS, None),
        (bad_input::TESTS, None),
        (boards::TESTS, None),
        (openapi::TESTS, None),
        (players::TESTS, None),
    ];
    let mut trials = vec![Trial::test("sqlite::the_first_version_opens", || {
        hosting::the_first_version_opens(Site::new(None));
        Ok(())
    })];
    for (tests, excuse) in subjects {
        for &(name, test) in tests {
            let trial = |database, excuse: Option<String>, postgres: Option<Shared>| {
                Trial::ignorable_test(name.replacen("server", database, 1), move || {
                    if let Some(reason) = excuse {
                        return Ok(Completion::ignored_with(reason));
                    }
                    let url = postgres.as_ref().map(|it| it.add_database());
                    test(Site::new(url.transpose()?));
                    Ok(Completion::Completed)
                })
            };
            trials.push(trial("sqlite", excuse.clone(), None));
            let excuse = excuse.clone().or(no_postgres.clone());
            trials.push(trial("postgres", excuse, Some(postgres.clone())));
        }
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}
