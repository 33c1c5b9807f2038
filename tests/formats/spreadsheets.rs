//! Matrices with labels and costs.

use crate::support::{dlx, error, labels, read, spellings};
use excover::format::{Document, ReadOptions, Target};

#[test]
fn a_column_named_cost_holds_the_costs() {
    let texts = [
        "a,b,cost\n1,0,3\n0,1,1",
        "COST,a,b\n3,1,0\n1,0,1",
        "a;Cost;b\n1;3,00;0\n0;1,00;1",
        "a b cost\n1 0 3e0\n0 1 1.0",
        "Week 12,,,\n,,,\noption,a,b,cost\nAnn,1,0,\"3\"\nBob,0,1,1\n,,,",
        ",,a,b,cost\n,0,1,0,3\n,1,0,1,1",
        "   a  b  cost\n0  1  0     3\n1  0  1     1",
    ];
    for text in texts {
        assert_eq!(dlx(read(text).problem()), "a b\na |3\nb |1\n", "{text:?}");
    }
    assert_eq!(spellings(&read("a,cost,b\n1,-3,0")), ["1,-3,0"]);
}

#[test]
fn a_column_of_zeros_and_ones_holds_costs_only_if_it_is_named() {
    let text = format!("a,Cost,b\n{}", "1,1,0\n".repeat(200));
    let unnamed = read(&text);
    assert!(dlx(unnamed.problem()).starts_with("a Cost b\na Cost\n"));
    assert!(unnamed.warnings()[0].to_string().contains("--cost-column"));

    let named = ReadOptions::new().cost_column("Cost").read(text.as_bytes()).unwrap();
    for document in [named, read(&format!("{text}0,2,1"))] {
        assert!(
            dlx(document.problem()).starts_with("a b\na |1\n") && document.warnings().is_empty()
        );
    }
    let missing = ReadOptions::new().cost_column("pay").read(text.as_bytes()).unwrap_err();
    assert!(missing.to_string().contains("no column is named \"pay\""));
}

#[test]
fn labels_follow_their_rows() {
    let cases = [
        ("who,a,b\nAnn,1,0\nnobody,0,0\n \"Bob, \"\"B\"\"\",0,1", ["Ann", "Bob, \"B\""]),
        ("id,a,b\n1,1,0\n2,0,0\n3,0,1", ["1", "3"]),
        ("Ann,1,0\nBob,0,1", ["Ann", "Bob"]),
        ("a,b\n1,0\n0,1", ["", ""]),
    ];
    for (text, expected) in cases {
        assert_eq!(labels(&read(text)), expected, "{text:?}");
    }
}

#[test]
fn a_doubtful_cost_is_refused() {
    let cases = [
        ("a;cost\n1;2.5\n1;2,5", "line 3: the cost \"2,5\" is not a number"),
        ("a;cost\n1;2.000", "decimals or thousands"),
        ("a,cost\n1,\"1,200\"", "decimals or thousands"),
        ("a,cost\n1,$3", "in digits alone"),
        ("a,cost\n1,3\n1,", "line 3: the cost \"\""),
        ("a,cost\n1,1e30", "too large"),
        ("a,b,cost\nO,1,3\n1,0,1", "line 2"),
        ("who,a,b,cost\nAnn,1,n/a,3\nBob,0,1,1", "line 2: column 3 holds \"n/a\""),
        ("a,b,pay\n1,0,1\n0,1,7", "--cost-column"),
        ("who,a,pay\nAnn,1,7", "--cost-column"),
    ];
    for (text, expected) in cases {
        assert!(error(text).contains(expected), "{text:?} gave {}", error(text));
    }
}

#[test]
fn sheets_read_alike_however_people_fill_them_in() {
    let texts = [
        "who,a,b,c,cost\nAnn,x,X,,3\nBob,,,x,5",
        "who;a;b;c;cost\nAnn;✓;✓;-;3\nBob;-;-;✓;5",
        "who,a,b,c,cost\nAnn,yes,Yes,no,3\nBob,no,no,yes,5",
        "who,a,b,c,cost\nAnn,1,1,,3\nBob,,,1,5",
        "cost,who,a,b,c\n3,Ann,1,1\n5,Bob,,,1",
        "a,b,c,cost,who\n1,1,0,3,Ann\n0,0,1,5,Bob",
        "a,notes,b,c,name,cost\n1,\"new,\nand keen\",1,0,Ann,3\n0,,0,1,Bob,5",
        "who,a,b,,c,cost,status\nAnn,1,1,,0,3,part time\nBob,0,0,,1,5,",
        "Roster,May\n\nwho,a,b,c,cost,seen\nAnn,1,1,0,3,\nBob,0,0,1,5,",
        "who,cost,days\nAnn,3,a b\nBob,5,c",
        "days,who,cost\na b,Ann,3\nc,Bob,5",
        "days,name,cost\n\"a, b\",Ann,3\nc,Bob,5",
        "who,days,cost\nAnn,\"['a', 'b']\",3\nBob,['c'],5",
    ];
    for text in texts {
        let document = read(text);
        assert_eq!(dlx(document.problem()), "a b c\na b |3\nc |5\n", "{text:?}");
        assert_eq!(labels(&document), ["Ann", "Bob"], "{text:?}");
    }
}

#[test]
fn the_last_row_may_settle_a_column() {
    let rows = "1,0,\n".repeat(100);
    let document = read(&format!("a,b,seen\n{rows}0,1,last week"));
    assert!(dlx(document.problem()).starts_with("a b\n"));
    assert!(document.warnings()[0].to_string().contains("\"seen\") is taken for notes"));
    assert!(error(&format!("a,b,seen\n{rows}0,one,")).starts_with("line 102: column 2"));
}

#[test]
fn decimal_costs_are_exact() {
    let cases = [
        ("a,b,cost\n1,0,6.10\n0,1,10.40", "16.50"),
        ("a;b;cost\n1;0;0,1\n0;1;0,2", "0.3"),
        ("a;b;cost\n1;0;1.200,5\n0;1;1.000", "2200.5"),
        ("a,b,cost\n1,0,\"1,200.25\"\n0,1,-1", "1199.25"),
        ("a,b,cost\n1,0,1.125\n0,1,-2", "-0.875"),
        ("a b cost\n1 0 6.099999999999999645e+00\n0 1 1.0e+00", "7.1"),
        ("a,b,cost\n1,0,7.00\n0,1,2", "9"),
        ("a b\na |3\nb |0.25 |0.5", "3.75"),
        (
            r#"{"version":1,"primary":["cost",2],"options":[{"items":["cost"],"cost":3},{"items":[2],"cost":0.05}]}"#,
            "3.05",
        ),
    ];
    for (text, total) in cases {
        let document = read(text);
        let mut copies = vec![read(text)];
        for target in [Target::Dlx, Target::Json] {
            let mut written = Vec::new();
            document.write(target, &mut written).unwrap();
            copies.push(Document::read(&written[..]).unwrap());
        }
        for copy in copies {
            let units = copy.problem().options().map(|it| i128::from(it.cost())).sum();
            assert_eq!(copy.cost(units).to_string(), total, "{text:?}");
            assert_eq!(serde_json::to_string(&copy.cost(units)).unwrap(), total);
            let claims = format!(
                "{{\"options\":[0,1],\"cost\":{total}}}\n{{\"options\":[0,1],\"cost\":{total}1}}"
            );
            let verdicts = copy.verify(claims.as_bytes()).map(|it| it.unwrap().fault().is_none());
            assert_eq!(Vec::from_iter(verdicts), [true, false]);
        }
    }
}

#[test]
fn options_and_items_are_found_by_the_names_that_users_give() {
    let document = read("who,Mon,Tue\nnobody,0,0\nAnnie,1,0\nBob,0,1\nBob,1,1\nCy,0,1");
    let position = |name| document.option_named(name).map(|id| document.position(id).unwrap());
    assert_eq!(["1", "Annie", "Tue Mon"].map(position), [Ok(1), Ok(1), Ok(3)]);
    for (name, cause) in
        [("0", "no primary"), ("Bob", "2 and 3"), ("Tue", "2 and 4"), ("Anie", "Annie")]
    {
        assert!(position(name).unwrap_err().contains(cause), "{name}");
    }
    assert_eq!(document.item_named("Tue").unwrap().index(), 1);
    assert!(document.item_named("tue").unwrap_err().contains("did you mean \"Tue\""));
}

#[test]
fn the_header_is_found_below_titles_whatever_its_names() {
    for (text, expected) in [
        (",0,1,cost\n0,1,0,4\n1,0,1,2", "0 1\n0 |4\n1 |2\n"),
        ("My plan, May\nx,y\n1,0\n0,1", "x y\nx\ny\n"),
        ("My plan, May\nid,1,2,3\nAnn,1,1,0\nBob,0,0,1", "1 2 3\n1 2\n3\n"),
        ("who cost x y\nA 4 1 1\nB 2 0 1", "x y\nx y |4\ny |2\n"),
        ("Ann,0,1\nBob,1,0", "c1 c2\nc2\nc1\n"),
    ] {
        assert!(dlx(read(text).problem()).ends_with(expected), "{text:?}");
    }
}
