use crate::support::{dlx, error, read, spellings};
use excover::format::Target;

#[test]
fn bare_matrices_read_alike() {
    let texts = [
        "1,0,1\n0,1,0",
        "1;0;1\r\n0;1;0\r\n;;\r\n",
        "1\t0\t1\n0\t1\t0",
        "  1  0 1 \n\n0 1 0",
        "101\n010",
        "1, 0, 1,\n0, 1, 0,",
        "TRUE,FALSE,TRUE\nfalse,True,false",
        "\"1\",\"0\",\"1\"\n\"0\",\"1\",\"0\"",
        "# saved by a script\n1.0 0.0 1.0\n0.000e+00 1.000e+00 0.000e+00",
        ",,,\n,1,0,1\n,0,1,0",
        "Roster,,\n,,\n1,0,1\n0,1,0",
    ];
    for text in texts {
        assert_eq!(dlx(read(text).problem()), "c1 c2 c3\nc1 c3\nc2\n", "{text:?}");
    }
}

#[test]
fn named_matrices_read_alike() {
    let texts = [
        "a,b,c\n1,0,1\n0,1,0",
        "\u{feff}sep=;\r\n\"a\";\"b\";\"c\"\r\n1;0;1\r\n0;1;0",
        "a b c\n1 0 1\n0 1 0",
        "a b c\n101\n010",
        "abc\n101\n010",
        "Week 12,,,\n,,,\na,b,c,\n1,0,1,\n0,1,0,",
        ",a,b,c\n0,1,0,1\n1,0,1,0",
        "\"\",\"a\",\"b\",\"c\"\n\"1\",1,0,1\n\"2\",0,1,0",
        "shift,a,b,c\n\"Ann, early\",1,0,1\n#2,0,1,0",
    ];
    for text in texts {
        assert_eq!(dlx(read(text).problem()), "a b c\na c\nb\n", "{text:?}");
    }
}

#[test]
fn whatever_is_passed_over_gets_a_warning() {
    let cases = [
        ("Roster\na,b\n1,1", "line 1: skipped as a title"),
        (",a,b\nr,1,1", "line 1: column 1 is taken for row labels"),
        ("0,1,2\n1,1,1", "line 1: this row is taken for item names"),
        ("1,1\n0,0", "line 2: option 1 has no primary item"),
    ];
    for (text, expected) in cases {
        assert!(read(text).warnings()[0].to_string().starts_with(expected), "{text:?}");
    }
}

#[test]
fn rows_are_spelled_as_written() {
    assert_eq!(spellings(&read("a;b\nTRUE;FALSE\nTRUE;TRUE")), ["TRUE;FALSE", "TRUE;TRUE"]);
    assert_eq!(spellings(&read("101\n010")), ["101", "010"]);
}

#[test]
fn mistakes_name_their_line_and_cause() {
    let cases = [
        ("1,0,1\n0,1", "line 2: the first row has 3 cells, but this one has 2"),
        ("101\n0110", "line 2: the first row has 3 cells, but this one has 4"),
        ("1,0,1\n0,2,0", "line 2: column 2 holds \"2\""),
        ("1,0,1\n0,0.5,0", "line 2: column 2 holds \"0.5\""),
        ("1,0,1\n0,,1", "line 2: column 2 is empty"),
        ("1,O,0\n0,1,1\n1,0,0", "line 1: column 2 holds \"O\""),
        ("1O0\n011\n100", "line 1: column 2 holds \"O\""),
        ("a,b,c\n1,x,0\n0,1,1", "line 2: column 2 holds \"x\""),
        ("1,,0\n0,1,1", "line 1: column 2 is empty"),
        (",1,0\n0,1,1", "line 1: column 1 is empty"),
        ("1,0\n#N/A,1", "line 2: column 1 holds \"#N/A\""),
        ("a,b\n#N/A,1\n1,0", "line 2: column 1 holds \"#N/A\""),
        ("a,b,c\n1,0,ok\n0,1,ok", "line 2: column 3 holds \"ok\""),
        ("a,b,c\nx,,x\n,v,x\nx,x,", "line 3: column 2 holds \"v\""),
        ("who,a,b\n# 1,1,0\nBob,0,1", "line 2: this could be a comment"),
        ("crew,flight\nA,f1\nA,f2", "list each option's items in one cell"),
        ("a,b\n1,\"0\n0,1", "line 2: a cell lacks its closing quote"),
        ("a,b,c\n1,0\n0,1", "line 1: 3 item names, but the first row below has 2 cells"),
        ("who,a,b\nAnn,1,1\nBob,1,1\nTotal,2,2", "line 4: column 2 holds \"2\""),
        ("a,b,cost,seen\nx,,3,\n,x,4,", "column 4 (\"seen\") is empty; delete it"),
        ("a,b,a\n1,0,1", "line 1: item \"a\" is declared twice"),
    ];
    for (text, expected) in cases {
        assert!(error(text).contains(expected), "{text:?} gave {}", error(text));
    }
}

#[test]
fn the_writer_says_all_that_it_would_lose() {
    let refusal = |text| read(text).write(Target::Matrix, Vec::new()).unwrap_err().to_string();
    let message = refusal("2|a | x\na x:red |1");
    for loss in ["secondary items (such as \"x\")", "colours", "bounds (such as \"a\")", "costs"] {
        assert!(message.contains(loss), "{message}");
    }
    assert!(refusal("=SUM(A1) b\nb").contains("formula"));
}
