//! The run-length notation of rows and moves, in which `3#2(-$)` stands for `###-$-$`.

/// The longest text that one line may stand for. It is more than the largest board has cells.
const LONGEST: usize = 1 << 17;

#[derive(Debug, PartialEq, Eq)]
pub enum Error {
    /// A count is 0 or has nothing after it, or the brackets do not pair up.
    Malformed,
    TooLong,
}

pub fn expand(text: &str) -> Result<String, Error> {
    let mut expanded = String::new();
    // For each open bracket: how often its group is repeated, and where that starts.
    let mut groups = Vec::new();
    let mut count: Option<usize> = None;
    for character in text.chars() {
        if let Some(digit) = character.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            continue;
        }
        let (times, start) = match (character, count.take()) {
            (_, Some(0)) | (')', Some(_)) => return Err(Error::Malformed),
            ('(', count) => {
                groups.push((count.unwrap_or(1), expanded.len()));
                continue;
            }
            (')', None) => groups.pop().ok_or(Error::Malformed)?,
            (_, count) => {
                expanded.push(character);
                (count.unwrap_or(1), expanded.len() - character.len_utf8())
            }
        };
        if times > 1 {
            if (expanded.len() - start).saturating_mul(times).saturating_add(start) > LONGEST {
                return Err(Error::TooLong);
            }
            let copies = expanded[start..].repeat(times - 1);
            expanded.push_str(&copies);
        }
    }
    if count.is_none() && groups.is_empty() { Ok(expanded) } else { Err(Error::Malformed) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_groups_are_expanded() {
        assert_eq!(expand("3#4-p.#").unwrap(), "###----p.#");
        assert_eq!(expand("2(3(#-)#)").unwrap(), "#-#-#-##-#-#-#");
        assert_eq!(expand("12r").unwrap().len(), 12);
    }

    #[test]
    fn a_broken_or_endless_run_is_an_error() {
        for text in ["#3", "0#", "2(#", "#)", "(#2)"] {
            assert_eq!(expand(text), Err(Error::Malformed), "{text}");
        }
        assert_eq!(expand("999(999(999(#)))"), Err(Error::TooLong));
        assert_eq!(expand("99999999999999999999999#"), Err(Error::TooLong));
    }
}
