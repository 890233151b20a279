//! The tidy form of an ice level.

use crate::base::Refusal;
use crate::games::ice::syntax::file::IceFile;
use crate::games::ice::syntax::moves::letters;
use crate::games::ice::syntax::schema::SCHEMA;
use crate::model::Input;
use crate::yaml::format::{self, Form};

pub fn format(file: &IceFile) -> Result<String, Refusal> {
    if !file.load_errors.is_empty() {
        return Err("it does not load".into());
    }
    if file.tree.has_aliases {
        return Err("it has YAML aliases, which depend on the order of its keys".into());
    }
    let moves = |file: &IceFile| file.solution.as_ref().map(|moves| letters(moves.iter().map(|written| written.dir)));
    let form = |key: &str| match (key, moves(file)) {
        ("grid", _) if file.rows.is_block => Form::Block(file.rows.lines()),
        ("grid", _) => Form::QuotedItems,
        ("solution", Some(moves)) => Form::Line(if moves.is_empty() { "\"\"".to_owned() } else { moves }),
        _ => Form::AsItIs,
    };
    let text = format::format(&file.source, &file.tree, SCHEMA.root, form);
    // YAML has many corner cases, so the result is parsed again to check that it still says the same.
    let again = IceFile::load(&Input::new(file.source.revised(text.clone())));
    let content = |file: &IceFile| {
        (file.rows.lines(), file.legend.own.clone(), moves(file), file.tree.comments.len(), file.tree.entries().len())
    };
    if again.load_errors.is_empty() && content(&again) == content(file) {
        Ok(text)
    } else {
        Err("tidying it would change what it says; a comment may look like a row of the grid".into())
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use proptest::prelude::*;

    use super::*;
    use crate::base::Source;

    fn load(text: &str) -> IceFile {
        IceFile::load(&Input::new(Source::new("a.ice.yaml", text)))
    }

    #[test]
    fn comments_move_with_their_keys() {
        let text = "# The file.\n\n# The moves.\nsolution: [right, ↓] # two\ngrid:\n    # top\n    - 'S__' # first\n    - __G\n\n\
                    Par:   2\nnotes: >\n     one\n     two\ntiles: { '.':   ice }\n# The end.";
        expect![[r##"
            # The file.

            notes: >
              one
              two

            par: 2
            grid:
              # top
              - "S__" # first
              - "__G"
            tiles: {'.': ice}
            # The moves.
            solution: RD # two
            # The end.
        "##]]
        .assert_eq(&format(&load(text)).unwrap());
    }

    fn any_level() -> impl Strategy<Value = String> {
        let grids = [
            "\n- 'S #'@\n@\n-   \"_ G\"@",
            " ['S #', _ G]@",
            " |@\n     S #\n     _ G",
            " |1\n   #\n S G",
            " [@\n  'S #',@\n  _ G ]",
        ];
        let entries = [
            &["name: a  b@", "NAME: 'it''s'@", "name:@", "name: \"a\n   b\"@", "name: a\n      b@"][..],
            &["notes: |@\n    a\n\n      b", "notes: >-\n a\n b", "notes: |+\n  a\n", "notes: |3\n     a"],
            &["par:   3@", "par: \"3\"@"],
            &["tiles: {o: wall,@\n  'x': lava}@", "tiles:@\n    o: wall@\n@\n    0: ice", "tiles: {}@"],
            &["solution: r d@", "solution:@\n- up@\n- left@", "solution: ''"],
            &["needs: [ rock,@\n  'wall']@", "needs:@\n- rock@\n@\n-   warp@", "needs: []@"],
        ];
        let optional = entries.map(|forms| prop::option::of(prop::sample::select(forms).prop_map(str::to_owned)));
        let entries = (optional, prop::sample::select(grids.to_vec())).prop_map(|(optional, grid)| {
            optional
                .into_iter()
                .flatten()
                .chain([format!("grid:{grid}"), "@".to_owned(), "@".to_owned()])
                .collect::<Vec<_>>()
        });
        (entries.prop_shuffle(), any::<u64>(), prop::sample::select(vec!["\n", "\r\n"])).prop_map(
            |(entries, comments, newline)| {
                let text = entries.join("\n");
                let parts = text.split('@').enumerate().map(|(index, part)| {
                    match (index > 0 && comments >> index & 1 == 1, index) {
                        (true, _) => format!(" # note {index}.{part}").replace("\n # ", "\n# "),
                        (false, _) => part.to_owned(),
                    }
                });
                (parts.collect::<String>().replace("\n # ", "\n# ") + "\n").replace('\n', newline)
            },
        )
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(400))]

        #[test]
        fn formatting_is_idempotent_and_loses_nothing(text in any_level()) {
            let before = load(&text);
            prop_assert!(before.load_errors.is_empty(), "{text}{:?}", before.load_errors);
            let tidy = format(&before).unwrap();
            let after = load(&tidy);
            prop_assert_eq!(&format(&after).unwrap(), &tidy, "from\n{}", text);
            prop_assert_eq!(after.rows.lines(), before.rows.lines());
            for comment in &before.tree.comments {
                prop_assert!(tidy.contains(&text.as_str()[*comment]));
            }
            let needs = |file: &IceFile| {
                let items = file.tree.entry("needs").into_iter().flat_map(|entry| entry.value.items());
                Vec::from_iter(items.map(|item| item.text().map(str::to_owned)))
            };
            prop_assert_eq!(needs(&after), needs(&before));
            for key in ["name", "notes"] {
                let value = |file: &IceFile| file.tree.entry(key).and_then(|entry| entry.value.text().map(str::to_owned));
                prop_assert_eq!(value(&after), value(&before));
            }
        }
    }
}
