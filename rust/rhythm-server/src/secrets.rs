//! Tokens and the codes that players type. Only their hashes are stored.

use sha2::{Digest, Sha256};

use crate::failure::Outcome;

/// With no vowels a code spells no word, and with no digits nothing looks like something else.
const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";

pub fn hash(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    Sha256::digest(bytes).to_vec()
}

pub fn new_token() -> Outcome<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes)?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Such as `BCDF-GHJK`.
pub fn new_code() -> Outcome<String> {
    let (mut dice, sides) = (getrandom::u64()?, CODE_LETTERS.len() as u64);
    let mut code = String::new();
    for _ in 0..8 {
        code.push(CODE_LETTERS[(dice % sides) as usize].into());
        dice /= sides;
    }
    code.insert(4, '-');
    Ok(code)
}

/// The same whatever the case, the spaces and the dashes.
pub fn hash_code(typed: &str) -> Vec<u8> {
    let letters: String = typed.chars().filter(|it| it.is_alphanumeric()).collect();
    hash(letters.to_ascii_uppercase())
}
