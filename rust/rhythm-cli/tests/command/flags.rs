//! Holds the commands to their released flags. A flag may be added, and never taken away.

use crate::{folder, rhythm};

const FLAGS: [(&str, &str); 6] = [
    ("verify", "--rules --day -h --help"),
    ("notes", "--kinds -h --help --track --lanes --pitches"),
    (
        "check",
        "--rules --kinds -h --help --track --lanes --pitches",
    ),
    (
        "convert",
        "-o --output --to --force --keep-times --kinds -h --help --track --lanes --pitches",
    ),
    ("analyze", "--json --click --force -h --help"),
    (
        "generate",
        "-o --output -d --difficulty -l --lanes --style --no-holds --seed --force -h --help \
         --reading --tempo-from --bpm --first-beat",
    ),
];

#[test]
fn each_command_has_the_flags_that_it_was_released_with() {
    for (command, released) in FLAGS {
        let help = rhythm(&folder(&[]), &format!("{command} -h")).out;
        let flags = help.lines().flat_map(|line| {
            let words = line.split([' ', ',']).filter(|word| !word.is_empty());
            words.take_while(|word| word.starts_with('-'))
        });
        assert_eq!(flags.collect::<Vec<_>>().join(" "), released, "{command}");
    }
}
