//! Semantic tokens. Each has a standard type, which any theme colours, and a tile adds a modifier with its own name.

use tower_lsp_server::ls_types::{
    SemanticToken, SemanticTokenModifier, SemanticTokenType, SemanticTokens, SemanticTokensLegend,
};

use super::snapshot::Snapshot;
use crate::base::Token;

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

const TILES: &[(Token, &str, &str)] = &[
    (Token::Wall, "comment", "wall"),
    (Token::Void, "comment", "void"),
    (Token::Ice, "operator", "ice"),
    (Token::Floor, "operator", "floor"),
    (Token::Start, "function", "start"),
    (Token::Goal, "keyword", "goal"),
    (Token::Dirt, "string", "dirt"),
    (Token::Counter, "string", "counter"),
    (Token::Coals, "regexp", "coals"),
    (Token::Lava, "regexp", "lava"),
    (Token::ThinIce, "variable", "thinIce"),
    (Token::Warp, "enumMember", "warp"),
    (Token::Rock, "type", "rock"),
    (Token::Plate, "number", "plate"),
    (Token::Barrier, "macro", "barrier"),
    (Token::Station, "type", "station"),
    (Token::Shelf, "function", "shelf"),
    (Token::Serve, "keyword", "serve"),
];

const WORDS: &[(Token, &str)] = &[
    (Token::Keyword, "keyword"),
    (Token::Command, "function"),
    (Token::Movement, "macro"),
    (Token::Object, "type"),
    (Token::Group, "enumMember"),
    (Token::Number, "number"),
    (Token::Text, "string"),
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.iter().map(|name| SemanticTokenType::new(name)).collect(),
        token_modifiers: TILES.iter().map(|(.., name)| SemanticTokenModifier::new(name)).collect(),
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

fn encode(token: Token) -> (u32, u32) {
    let tile = TILES
        .iter()
        .enumerate()
        .find(|(_, (tile, ..))| *tile == token)
        .map(|(index, &(_, name, _))| (name, 1 << index));
    let word = || WORDS.iter().find(|(word, _)| *word == token).map(|&(_, name)| (name, 0));
    let (name, modifiers) = tile.or_else(word).unwrap_or_default();
    (TYPES.iter().position(|known| *known == name).unwrap_or_default() as u32, modifiers)
}
