use crate::support::*;

fn flights() -> Dataset {
    Dataset::new([
        Column::optional_texts("City", [Some("Zürich"), Some("new york"), None, Some("Århus"), Some("Zürich")]),
        Column::numbers("Delay", [Some(30.0), None, Some(-5.0), Some(f64::NAN), Some(4.5)]),
    ])
}

#[wasm_bindgen_test]
fn each_kind_of_filter_term_meets_its_rows() {
    for (filter, rows) in [
        ("ZURICH", &[0, 4][..]),
        ("\"new y\"", &[1]),
        ("30", &[0]),
        ("city:ich delay < 10", &[4]),
        ("delay>=-5", &[0, 2, 4]),
        ("delay = null", &[1, 3]),
        ("city != null delay != null", &[0, 4]),
        ("city != zurich", &[1, 3]),
        ("delay >", &[0, 1, 2, 3, 4]),
        ("delay > soon", &[]),
    ] {
        assert_eq!(flights().filter(filter), rows, "{filter}");
    }
}

#[wasm_bindgen_test]
fn a_filter_ignores_case_and_accents_in_every_script() {
    // The two marks of the Thai word are not in their standard order.
    let words = ["Straße Nº 1", "Zoe\u{308} ÖZ", "ΟΔΌΣ", "Ёлка", "ป\u{e48}\u{e39}", "ป", "ＡＢＣ😀x", "한글"];
    let data = Dataset::new([Column::texts("word", words)]);
    for (filter, rows) in [
        ("word:strasse", &[0][..]),
        ("word = \"STRASSE no 1\"", &[0]),
        ("word = \"zoë oz\"", &[1]),
        ("word = οδος", &[2]),
        ("word:елк", &[3]),
        ("word = ป\u{e39}\u{e48}", &[4]),
        ("word:ป", &[4, 5]),
        ("word:c😀X", &[6]),
        ("word:글", &[7]),
        ("word >= елка word <= ЕЛКА", &[3]),
    ] {
        assert_eq!(data.filter(filter), rows, "{filter}");
    }
}

#[wasm_bindgen_test]
fn nulls_sort_last_and_stay_out_of_totals() {
    let sorted = |sort| {
        let mut rows = [0, 1, 2, 3, 4];
        flights().sort(&mut rows, sort);
        rows
    };
    assert_eq!([sorted(Sort::ascending(0)), sorted(Sort::descending(1))], [[3, 1, 0, 4, 2], [0, 4, 2, 1, 3]]);
    let csv = flights().group(&[0, 1, 2, 4], 0, Some(1)).to_csv(&[0, 1, 2]);
    assert_eq!(
        csv,
        "\u{feff}City,count,sum,mean,min,max\r\nnew york,1,,,,\r\nZürich,2,34.5,17.25,4.5,30\r\n,1,-5,-5,-5,-5\r\n"
    );
}

#[wasm_bindgen_test]
fn sorting_and_grouping_agree_with_the_standard_library_on_seeded_numbers() {
    let mut seed = 11u32;
    for (count, spread) in [(50, 4), (3000, 7), (3000, 70_000), (3000, u32::MAX)] {
        let mut next = || {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let number = f64::from((seed >> 4) % spread) - 2.0;
            [number, -number, number / 3.0, number * 1e200][(seed >> 30) as usize * usize::from(spread > 7)]
        };
        let numbers: Vec<_> = (0..count).map(|_| next()).collect();
        let data = Dataset::new([Column::numbers("n", numbers.iter().copied())]);
        let mut rows: Vec<u32> = (0..count).collect();
        let mut expected = rows.clone();
        data.sort(&mut rows, Sort::descending(0));
        expected.sort_by(|&a, &b| numbers[b as usize].partial_cmp(&numbers[a as usize]).unwrap());
        assert_eq!(rows, expected);
        let runs = expected.chunk_by(|&a, &b| numbers[a as usize] == numbers[b as usize]).rev();
        let sizes = Column::numbers("count", runs.map(|run| run.len() as f64));
        assert_eq!(data.group(&rows, 0, None).columns()[1], sizes);
    }
}

#[wasm_bindgen_test]
fn an_export_keeps_formulas_as_text_and_numbers_as_numbers() {
    let texts = Column::texts("=A1", ["=1+1", " @x", "-2+3", "a\"b,c", ""]);
    let csv = Dataset::new([texts, Column::numbers("n", [-2.0])]).to_csv(&[0, 1, 2, 3, 4]);
    assert_eq!(csv, "\u{feff}\"'=A1\",n\r\n\"'=1+1\",-2\r\n\"' @x\",\r\n\"'-2+3\",\r\n\"a\"\"b,c\",\r\n\"\",\r\n");
}

#[wasm_bindgen_test]
async fn a_tick_stays_with_its_row_through_sorting_and_filtering() {
    let held = StoredValue::new(None);
    let page = mount(&echoing_host(), move || {
        let data = TableState::new(flights());
        held.set_value(Some(data));
        view! { <Table label="Flights" data filter=true selectable=true /> }
    })
    .await;
    page.click_button("Delay").await;
    page.click("[aria-label='Select row 1']").await;
    page.fill("[type=text]", "zur").await;
    page.click("[aria-label='Select all rows']").await;
    assert_eq!(page.texts("[role=gridcell] bdi"), ["Zürich", "4.5", "Zürich", "30"]);
    assert_eq!(held.get_value().unwrap().selected.get_untracked(), [0, 2, 4]);
}

#[wasm_bindgen_test]
fn an_export_leaves_a_plain_number_unguarded() {
    let csv = Dataset::new([Column::texts("n", ["-12.50", "-1e-3", "-", "-1-1"])]).to_csv(&[0, 1, 2, 3]);
    assert_eq!(csv, "\u{feff}n\r\n-12.50\r\n-1e-3\r\n\"'-\"\r\n\"'-1-1\"\r\n");
}

#[wasm_bindgen_test]
fn an_export_of_one_column_has_no_empty_line_for_a_null() {
    let csv = Dataset::new([Column::numbers("n", [None, Some(1.0)])]).to_csv(&[0, 1]);
    assert_eq!(csv, "\u{feff}n\r\n\"\"\r\n1\r\n");
}

#[wasm_bindgen_test]
fn a_value_after_or_belongs_to_the_comparison_before_it_or_gets_a_note() {
    let data = Dataset::new([
        Column::numbers("qty", [1.0, 2.0, 3.0, 4.0]),
        Column::texts("from", ["Oslo 2", "Rome", "Bern 2", "Rome"]),
        Column::texts("to", ["Rome", "Oslo 2", "Rome", "Lima 2"]),
    ]);
    for (filter, rows, has_note) in [
        ("qty = 1 or 2", &[0, 1][..], false),
        ("qty = 1 or 2 or 4", &[0, 1, 3], false),
        ("to = rome and qty = 1 or 2", &[0], false),
        ("from = 'bern 2' or rome", &[1, 2, 3], false),
        ("qty = 1 or qty > 3", &[0, 3], false),
        ("qty = 1 or lima", &[0, 3], true),
        ("qty > 3 or 2", &[0, 1, 2, 3], true),
        ("qty != 1 and 2", &[1, 2, 3], true),
        ("qty > 1 and lima", &[3], false),
    ] {
        assert_eq!(data.filter(filter), rows, "{filter}");
        assert_eq!(data.filter_problem(filter).is_some(), has_note, "{filter}");
    }
}
