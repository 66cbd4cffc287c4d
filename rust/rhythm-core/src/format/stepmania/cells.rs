//! One row of a `#NOTES` tag, as a cell for each lane.
//!
//! A cell is a symbol, or one of the brace groups of the Pump It Up simulators: `{type|look|fake|x}`
//! in StepF2, and a type with its options in `{103}`. A `[keysound]` or an `{attack:seconds}` may follow.

/// What is in one lane of a row.
#[derive(Default)]
pub struct Cell<'a> {
    /// StepMania's symbol for it.
    pub symbol: u8,
    /// Whether it is shown but never judged.
    pub is_fake: bool,
    /// What is between the brackets of its keysound.
    pub keysound: Option<&'a [u8]>,
    /// The warnings for what else the file says of it.
    pub losses: Vec<&'static str>,
}

pub const PLAYERS: &str = "notes for another player given to the first";
const LOOKS: &str = "hidden, sudden and other looks of notes left out";

/// With `is_pump`, the letters that only the Pump It Up simulators know are notes too.
pub fn cells(mut row: &[u8], is_pump: bool) -> impl Iterator<Item = Cell<'_>> {
    std::iter::from_fn(move || {
        let mut cell = match *row.split_off_first()? {
            b'{' => from_group(take_until(&mut row, b'}')),
            symbol => from_symbol(symbol, is_pump),
        };
        loop {
            let mut rest = row;
            match rest.split_off_first() {
                Some(b'[') => cell.keysound = Some(take_until(&mut rest, b']')),
                Some(b'{') if take_until(&mut rest, b'}').contains(&b':') => {
                    cell.losses.push("attacks left out");
                }
                _ => return Some(cell),
            }
            row = rest;
        }
    })
}

fn from_symbol(symbol: u8, is_pump: bool) -> Cell<'static> {
    let (symbol, loss) = match symbol {
        b'X' | b'Y' | b'Z' if is_pump => (b'1', Some(PLAYERS)),
        b'x' | b'y' | b'z' if is_pump => (b'2', Some(PLAYERS)),
        b'H' | b'S' | b'V' if is_pump => (b'1', Some(LOOKS)),
        _ => (symbol, None),
    };
    Cell {
        symbol,
        is_fake: symbol == b'F',
        keysound: None,
        losses: loss.into_iter().collect(),
    }
}

fn from_group(group: &[u8]) -> Cell<'static> {
    let mut fields = group.split(|&byte| byte == b'|').map(<[u8]>::trim_ascii);
    let (&symbol, options) = (fields.next().and_then(<[u8]>::split_first)).unwrap_or((&b'{', &[]));
    let mut cell = from_symbol(symbol, true);
    let has_look = !matches!(fields.next(), None | Some(b"" | b"n" | b"N"));
    cell.is_fake |= fields.next() == Some(b"1");
    if (has_look || options.iter().any(|&it| it != b'0')) && !cell.is_fake && symbol != b'3' {
        cell.losses.push(LOOKS);
    }
    cell
}

/// Takes what comes before `end`, and `end` itself, from `row`.
fn take_until<'a>(row: &mut &'a [u8], end: u8) -> &'a [u8] {
    let mut parts = row.splitn(2, |&byte| byte == end);
    let taken = parts.next().unwrap_or_default();
    *row = parts.next().unwrap_or_default();
    taken
}
