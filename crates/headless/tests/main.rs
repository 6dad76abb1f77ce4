#[test]
fn contract() {
    let host =
        gantry_headless::Headless::empty().with_schema(include_str!("fixtures.schema")).unwrap();
    for (name, outcome) in gantry_engine::contract::run(&host) {
        assert_eq!(outcome, Ok(()), "{name}");
    }
}
