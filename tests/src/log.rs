//! Reading a verdict from Godot's output, in which the runner leaves lines that start with `@@`.

pub const HEADINGS: [&str; 4] = ["ERROR:", "WARNING:", "SCRIPT ERROR:", "SHADER ERROR:"];
/// Trouble that no test may expect, whether or not it comes under a heading.
const NEVER_EXPECTED: [&str; 6] = [
    "SCRIPT ERROR:",
    "[panic",
    "panicked at",
    "handle_crash",
    "leaked at exit",
    "Leaked instance",
];
const OUTSIDE: &str = "outside the tests";
const MOST_PROBLEMS: usize = 30;

/// One test's part of the output, or a part between tests.
struct Section<'a> {
    name: &'a str,
    failures: Vec<String>,
    expected: Vec<&'a str>,
    /// Each with the lines that follow it, such as a backtrace.
    messages: Vec<String>,
}

impl<'a> Section<'a> {
    fn new(name: &'a str) -> Self {
        Self {
            name,
            failures: Vec::new(),
            expected: Vec::new(),
            messages: Vec::new(),
        }
    }

    fn into_problems(mut self) -> Vec<String> {
        // The longest text chooses first, in case a shorter one is part of it.
        self.expected
            .sort_by_key(|text| std::cmp::Reverse(text.len()));
        for text in self.expected {
            match self
                .messages
                .iter()
                .position(|message| answers(message, text))
            {
                Some(index) => drop(self.messages.remove(index)),
                None => self.failures.push(format!("no error said {text:?}")),
            }
        }
        let unexpected = self
            .messages
            .iter()
            .map(|message| format!("unexpected {message}"));
        let mut problems: Vec<_> = self
            .failures
            .into_iter()
            .chain(unexpected)
            .map(|text| format!("{}: {text}", self.name))
            .collect();
        if problems.len() > MOST_PROBLEMS {
            let more = problems.split_off(MOST_PROBLEMS).len();
            problems.push(format!("{}: and {more} more", self.name));
        }
        problems
    }
}

fn is_never_expected(text: &str) -> bool {
    NEVER_EXPECTED.iter().any(|sign| text.contains(sign))
}

/// Only the message's own words count, not the names in its backtrace.
fn answers(message: &str, expected: &str) -> bool {
    let words = message
        .lines()
        .take_while(|line| !line.trim_start().starts_with("at: "));
    let words = words.collect::<Vec<_>>().join("\n").to_lowercase();
    words.contains(&expected.to_lowercase()) && !is_never_expected(message)
}

/// Everything in `output` that fails the run.
pub fn problems(output: &str) -> Vec<String> {
    let mut problems = Vec::new();
    let mut section = Section::new(OUTSIDE);
    let (mut in_message, mut finished) = (false, false);
    for line in output.lines() {
        if let Some(marker) = line.strip_prefix("@@") {
            in_message = false;
            let (kind, text) = marker.split_once(' ').unwrap_or((marker, ""));
            match kind {
                "begin" | "end" => {
                    let next = Section::new(if kind == "begin" { text } else { OUTSIDE });
                    problems.extend(std::mem::replace(&mut section, next).into_problems());
                }
                "expect" => section.expected.push(text),
                "done" => finished = true,
                _ => section.failures.push(text.to_owned()),
            }
        } else if HEADINGS.iter().any(|heading| line.starts_with(heading))
            || is_never_expected(line)
        {
            section.messages.push(line.to_owned());
            in_message = true;
        } else if in_message && let Some(message) = section.messages.last_mut() {
            message.push('\n');
            message.push_str(line);
        }
    }
    if !finished {
        let tail: Vec<_> = output.lines().rev().take(5).collect();
        let tail: Vec<_> = tail.into_iter().rev().collect();
        section.failures.push(format!(
            "the run broke off after:\n    {}",
            tail.join("\n    ")
        ));
    }
    problems.extend(section.into_problems());
    problems
}
