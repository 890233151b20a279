//! Semantic tokens. Each has a standard type, which any theme colours, and a tile adds a modifier with its own name.

use tower_lsp_server::ls_types::{
    SemanticToken, SemanticTokenModifier, SemanticTokenType, SemanticTokens, SemanticTokensLegend,
};

use super::snapshot::Snapshot;
use crate::base::Token;
use crate::games::TILE_STYLES;

const TYPES: &[&str] = &[
    "comment",
    "operator",
    "function",
    "keyword",
    "string",
    "regexp",
    "variable",
    "enumMember",
    "type",
    "number",
    "macro",
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.iter().map(|name| SemanticTokenType::new(name)).collect(),
        token_modifiers: TILE_STYLES.iter().map(|style| SemanticTokenModifier::new(style.name)).collect(),
    }
}

pub fn tokens(snapshot: &Snapshot) -> SemanticTokens {
    let mut tokens = snapshot.analysis.document.tokens();
    tokens.sort_by_key(|token| token.range);
    // Runs of one tile become one token, and the protocol allows no overlap.
    tokens.dedup_by(|next, run| {
        let continues = next.value == run.value && next.range.start == run.range.end;
        if continues {
            run.range.end = next.range.end;
        }
        continues || next.range.start < run.range.end
    });
    let (source, encoding) = (snapshot.analysis.source(), snapshot.client.capabilities.encoding);
    let (mut data, mut previous) = (Vec::new(), 0);
    for token in tokens {
        let (range, line, (token_type, token_modifiers_bitset)) =
            (token.range, source.line_of(token.range.start), encode(token.value));
        if !range.is_empty() && range.end <= source.line_range(line).end {
            // Counting from the last token, not from the line's start, keeps a long line from taking quadratic time.
            let delta_start = encoding.length(&source.text()[previous.max(source.line_start(line))..range.start]);
            let (delta_line, length) =
                ((line - source.line_of(previous)) as u32, encoding.length(&source.text()[range]));
            data.push(SemanticToken { delta_line, delta_start, length, token_type, token_modifiers_bitset });
            previous = range.start;
        }
    }
    SemanticTokens { result_id: None, data }
}

/// A token's type and its set of modifiers, as indices into the [`legend`].
fn encode(token: Token) -> (u32, u32) {
    let (name, modifiers) = match token {
        Token::Tile(style) => {
            let index = TILE_STYLES.iter().position(|known| std::ptr::eq(*known, style));
            (style.fallback, index.map_or(0, |index| 1 << index))
        }
        Token::Keyword => ("keyword", 0),
        Token::Command => ("function", 0),
        Token::Movement => ("macro", 0),
        Token::Object => ("type", 0),
        Token::Group => ("enumMember", 0),
        Token::Number => ("number", 0),
        Token::Text => ("string", 0),
    };
    (TYPES.iter().position(|known| *known == name).unwrap_or_default() as u32, modifiers)
}
