//! Proof that the harness fails what it should, by running scripts that are wrong on purpose.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::engine::Engine;
use crate::test_file::TestFile;

/// Each script, and how each of its problems starts.
const FAULTS: [(&str, &[&str]); 3] = [
    (
        "faults.gd",
        &[
            "test_unequal: faults.gd:",
            "test_other_type: faults.gd:",
            "test_nan_is_near_nothing: faults.gd:",
            "test_false_after_a_wait: faults.gd:",
            "test_waiting_in_vain: faults.gd:",
            "test_no_assertion: it asserts nothing",
            "test_warning: unexpected WARNING: surprise",
            "test_missing_error: no error said",
            "test_error_twice: unexpected ERROR: once",
            "test_script_error: no error said",
            "test_script_error: unexpected SCRIPT ERROR",
            "outside the tests: unexpected WARNING: ObjectDB instances leaked",
        ],
    ),
    ("no_tests.gd", &["outside the tests: no test ran"]),
    ("early_quit.gd", &["test_quits: the run broke off"]),
];

pub fn run(engine: &Engine, folder: &Path) -> Result<()> {
    for (script, expected) in FAULTS {
        let mut found = engine.run(&TestFile::read(&folder.join(script))?, "")?;
        // A test that is cut off in an await may also leak its own script.
        found.retain(|problem| !problem.starts_with("test_quits: unexpected"));
        ensure!(
            found.len() == expected.len()
                && found
                    .iter()
                    .zip(expected)
                    .all(|(problem, start)| problem.starts_with(start)),
            "{script} should give {expected:#?}, but gave {found:#?}"
        );
    }
    Ok(())
}
