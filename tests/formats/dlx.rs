use crate::support::{dlx, error, read, spellings};
use excover::format::{Document, Format, Target, WriteError, write_dlx};
use excover::{Builder, OptionId};

#[test]
fn bounds_colours_and_costs_are_read() {
    let document = read("| note\n\n a b 2:3|c 2|d | x y\n  | note\na c x:red |7\nb\td  y |-2 |5");
    assert_eq!(dlx(document.problem()), "a b 2:3|c 2|d | x y\na c x:red |7\nb d y |3\n");
    assert!(document.warnings().is_empty());
}

#[test]
fn a_star_gives_a_weight_unless_it_is_part_of_a_name() {
    let text = "6:10|hours Mon a*2 0:9|a\nhours*8 Mon a*3\na*2\nhours*4 a*2*5\n";
    let document = read(text);
    let weights = document.problem().options().map(|it| Vec::from_iter(it.weights()));
    assert_eq!(Vec::from_iter(weights), [vec![8, 1, 3], vec![1], vec![4, 5]]);
    assert_eq!(dlx(document.problem()), text);
    assert_eq!(spellings(&document)[0], "hours*8 Mon a*3");

    let clash =
        read(r#"{"version":2,"primary":["a","a*2"],"options":[{"weights":{"a":2},"items":[]}]}"#);
    assert!(matches!(write_dlx(clash.problem(), Vec::new()), Err(WriteError::Lossy(_))));
}

#[test]
fn options_are_spelled_as_written() {
    let options =
        ["a", "b a |7", "a |-7", "a |0", "a |3 |4", "a |1 x:1.5 b |2", "a |007", "a |+1 x"];
    assert_eq!(spellings(&read(&format!("a b | x\n{}", options.join("\n")))), options);
}

#[test]
fn a_skipped_option_keeps_its_position() {
    let document = read("a | x\nx |1 |2\na\nx:1\na x");
    assert_eq!(document.position(OptionId::new(9)), None);
    assert_eq!(document.spelling(OptionId::new(9)).to_string(), "");
    let positions = [0, 1].map(|index| document.position(OptionId::new(index)).unwrap());
    assert_eq!((positions, document.skipped()), ([1, 3], 2));
    assert_eq!(spellings(&document), ["a", "a x"]);
    let lines: Vec<_> = document.warnings().iter().map(|warning| warning.line()).collect();
    assert_eq!(lines, [Some(2), Some(4)]);
}

#[test]
fn warnings_past_twenty_are_counted() {
    let document = read(&format!("a | x\na\n{}", "x\n".repeat(100)));
    assert_eq!(document.warnings().len(), 21);
    assert_eq!(document.warnings()[20].to_string(), "and 80 more warnings");
}

#[test]
fn costs_may_pass_the_range_only_on_the_way_to_their_sum() {
    let max = i64::MAX;
    let document = read(&format!("a\na |{max} |1 |-1"));
    assert_eq!(document.problem().options().next().unwrap().cost(), max);
    assert!(error(&format!("a\na |{max} |1")).contains("9223372036854775808 does not fit"));
}

#[test]
fn mistakes_name_their_line_and_cause() {
    let cases = [
        ("", "the input is empty"),
        ("| only\n", "empty but for comments"),
        ("alpha beta\n\nbetta", "line 3: unknown item \"betta\"; did you mean \"beta\"?"),
        ("alpha | Beta\nalpha beta:1", "did you mean \"Beta\"?"),
        ("a b\nz", "line 2: unknown item \"z\" ("),
        ("# title\na b\na", "a comment is a line that starts with `|`"),
        ("a b\na|7", "a cost needs a space"),
        ("a | x\na x:red|7", "a cost needs a space"),
        ("a b\na b a", "line 2: the option lists item \"a\" twice"),
        ("a | x\na x:1 x:1", "line 2: the option lists item \"x\" twice"),
        ("a b\na:1", "line 2: \"a\" is a primary item"),
        ("a | x\na x:", "line 2: \"x:\" has no colour"),
        ("a b | a\na", "line 1: item \"a\" is declared twice"),
        ("a | x | y", "line 1: a second `|`"),
        ("3:2|a", "line 1: item \"a\" has a lower bound of 3"),
        ("a | 2|x", "cannot have bounds"),
        ("a |x |y", "a second `|`"),
        ("a 1:|x", "stands alone"),
        ("2| a", "not an item with bounds"),
        ("-1|a", "not an item with bounds"),
        ("99999999999999999999|a", "too large"),
        ("a:b", "has a `:`"),
        ("a\na |1,5", "line 2: the cost \"1,5\" is not a number"),
        ("a\na |100\na |0.00000000000000001", "line 3: with the cost 0.00000000000000001"),
        ("a\na*0", "line 2: the weight in \"a*0\" is not a whole number from 1"),
        ("a | x\na x*2", "line 2: \"x\" is a secondary item"),
        ("a\na*2 a", "line 2: the option lists item \"a\" twice"),
        ("a\na |9223372036854775808", "does not fit"),
        ("a\na | why", "a comment needs a line of its own"),
        ("\u{7f}ELF\u{2}\u{1}", "is this a text file?"),
    ];
    for (text, expected) in cases {
        assert!(error(text).contains(expected), "{text:?} gave {}", error(text));
    }
}

#[test]
fn any_encoding_and_any_spaces_read_alike() {
    let text = "\u{feff}ü\u{a0}b | x\r\nü\u{a0}x:é\r\nb\r\n\u{1a}";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, b"\xfc b | x\r\xfc x:\xe9\rb"] {
        assert_eq!(dlx(Document::read(bytes).unwrap().problem()), "ü b | x\nü x:é\nb\n");
    }
}

#[test]
fn names_that_resemble_other_formats_stay_dlx() {
    let texts =
        ["0 1 2\n0 1\n2", "1 2\n1\n1", "00 01 10\n00 01\n10", "0,0 0,1\n0,0\n0,1", "{1} [2]\n{1}"];
    for text in texts {
        assert_eq!(read(text).format(), Format::Dlx, "{text:?}");
    }
    assert!(error("0 1 2\n0 1\n1 2\n3").contains("line 4: unknown item"));
}

#[test]
fn text_that_fits_two_formats_is_refused_until_one_is_named() {
    let text = "1\n1\n1\n".as_bytes();
    assert!(Document::read(text).unwrap_err().is_ambiguous());
    let options = |format| Document::read_as(text, format).unwrap().problem().options().len();
    assert_eq!([Format::Dlx, Format::Matrix].map(options), [2, 3]);
}

#[test]
fn the_writer_refuses_what_would_not_read_back() {
    let refusal = |name: &'static str, color: &str| {
        let mut builder = Builder::new();
        builder.primary([name]);
        builder.secondary(["x"]);
        builder.option((), [name]).color("x", color);
        let mut text = Vec::new();
        let result = write_dlx(&builder.build().unwrap(), &mut text);
        matches!(result, Err(WriteError::Lossy(_))) && text.is_empty()
    };
    for bad in ["", "a b", "a|b", "a\nb", "a\u{a0}b", "\u{feff}a"] {
        assert!(refusal(bad, "red") && refusal("a", bad), "{bad:?}");
    }
    assert!(refusal("a:b", "red") && !refusal("a", "9:30"));
}

#[test]
fn slashes_start_a_comment_unless_they_start_a_name() {
    for text in ["// a b\na b\n//\na\n  // 1 0\nb // last", "//a b\n| note\na b\na\nb"] {
        assert_eq!(dlx(read(text).problem()), "a b\na\nb\n", "{text:?}");
    }
    assert_eq!(spellings(&read("//a b\n//a\nb")), ["//a", "b"]);
    let named = read("a // | //x\n// a\na //x:1");
    assert_eq!(spellings(&named), ["// a", "a //x:1"]);
    assert!(named.warnings()[0].to_string().contains("taken for an item"));
}

#[test]
fn the_bar_may_touch_a_name() {
    for items in ["2|a b |x y", "2|a b| x y", "2|a b|x y"] {
        assert_eq!(dlx(read(&format!("{items}\nb x")).problem()), "2|a b | x y\nb x\n");
    }
}

#[test]
fn what_is_written_suits_knuths_programs_or_gets_a_warning() {
    let max = usize::MAX;
    let document = read(&format!("1:{max}|a 3:{max}|b 0:{max}|c\na\na b"));
    assert_eq!(dlx(document.problem()), "1:2|a 3|b 0:1|c\na\na b\n");
    let knuth_warnings = |problem: &_| Target::Dlx.write(problem, 0, std::io::sink()).unwrap();
    assert!(knuth_warnings(document.problem()).is_empty());
    let warnings = knuth_warnings(read("0|a 12345678 123456789 | x\na x:r\na x:red").problem());
    for (index, name) in ["\"123456789\"", "\"red\"", "\"a\""].into_iter().enumerate() {
        assert!(warnings[index].ends_with(name), "{warnings:?}");
    }
}

#[test]
fn errors_are_readable_when_main_returns_them() {
    fn shown(error: impl std::error::Error) {
        assert_eq!(format!("{error:?}"), error.to_string());
    }
    shown(Document::read("a\nb".as_bytes()).unwrap_err());
    shown(read("a\na").problem().verify(&[]).unwrap_err());
    let mut builder = Builder::new();
    builder.option((), ['a']);
    shown(builder.build().unwrap_err());
}
