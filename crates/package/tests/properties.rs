use gantry_package::testing::{Encoder, PackageWriter, property as p};
use gantry_package::{Guid, Kind, Text, TextIdentity, Value};

use crate::samples::{every_kind, holding, writers};

fn old_writer() -> PackageWriter {
    PackageWriter::new_5_3("/Game/Sample")
}

#[test]
fn every_kind_reads_back_from_both_forms_of_tag() {
    for writer in writers() {
        let read = holding(writer, every_kind()).properties(0).unwrap();
        assert_eq!(read.len(), every_kind().len());
        read.iter().zip(every_kind()).for_each(|(read, written)| assert_eq!(*read, written));
    }
}

#[test]
fn what_cannot_be_decoded_is_skipped_by_size_and_said_to_be() {
    for writer in writers() {
        let properties = [
            p::raw_struct("Secret", "StudioBlob", [0xFE; 21]),
            p::new("Long", Kind::Int, Value::Bytes(vec![0; 5])),
            p::int("After", 4),
        ];
        let read = holding(writer, properties).properties(0).unwrap();
        let skipped = |name| *read.get(name).unwrap().first_undecoded().unwrap();
        assert_eq!(skipped("Secret").size, 21);
        assert!(skipped("Secret").reason.contains("layout"));
        assert!(skipped("Long").reason.contains("left over"));
        assert_eq!(read.get("after"), Some(&Value::Int(4)));
    }
}

#[test]
fn nesting_is_bounded() {
    let nest = |depth| (0..depth).fold(p::int("Leaf", 1), |it, _| p::structure("In", "Tree", [it]));
    for writer in writers() {
        let read = holding(writer, [nest(40), nest(100)]).properties(0).unwrap();
        assert_eq!(read[0], nest(40));
        assert!(read[1].value.first_undecoded().unwrap().reason.contains("too deeply"));
    }
}

#[test]
fn containers_before_5_4_are_typed_from_their_contents() {
    let guid = Value::Guid(Guid([900, 2, 3, 4]));
    let stats = p::structure("", "Stats", [p::int("Level", 3)]);
    let spot = p::structure("", "Vector2D", [p::double("X", 1.0), p::double("Y", 2.0)]).value;
    let channel = Value::Enum("ECC_Pawn".into());
    let written = [
        p::map("ById", p::struct_type("Guid"), stats.ty, vec![(guid.clone(), stats.value)]),
        p::map(
            "PropertyGuids",
            Kind::Name,
            p::struct_type("Guid"),
            vec![(Value::Name("A".into()), guid)],
        ),
        p::map(
            "Locations",
            p::struct_type("Guid"),
            p::struct_type("Vector2D"),
            vec![(Value::Guid(Guid([900, 0, 0, 1])), spot)],
        ),
        p::array("Channels", Kind::Byte, vec![channel.clone()]),
        p::map("ByChannel", Kind::Byte, Kind::Byte, vec![(channel, Value::Int(3))]),
    ];
    let read = holding(old_writer(), written.clone()).properties(0).unwrap();
    assert!(read.iter().map(|it| &it.value).eq(written.iter().map(|it| &it.value)));
    assert_eq!(read[0].ty.inner[0].name.as_deref(), Some("Guid"));
}

#[test]
fn an_unnamed_struct_in_a_map_is_not_guessed_from_its_size() {
    let entry = (Value::Int(1), p::rotator("", [1.0, 2.0, 3.0]).value);
    let map = p::map("Facing", Kind::Int, p::struct_type("Rotator"), vec![entry]);
    assert!(holding(old_writer(), [map]).properties(0).unwrap().first_undecoded().is_some());
}

fn text_value(write: impl FnOnce(&mut Encoder<'_>)) -> Value {
    let mut writer = PackageWriter::new("/Game/Sample");
    let text = p::new("Text", Kind::Text, Value::Bytes(writer.encode(write)));
    holding(writer, [text]).properties(0).unwrap()[0].value.clone()
}

fn plain(display: &str) -> Text {
    Text { display: display.to_owned(), identity: TextIdentity::Invariant }
}

#[test]
fn formatted_text_is_filled_in() {
    let value = text_value(|out| {
        out.i32(0).raw([1]).text(&plain("{Who} has {Count} of {Missing}")).size(2);
        out.string("Count").raw([0]).i64(3);
        out.string("Who").raw([4]).i32(0).raw([10]).text(&plain("ada")).raw([1]);
    });
    assert_eq!(value.as_str(), Some("ADA has 3 of {Missing}"));
}

#[test]
fn formats_of_formats_cannot_outgrow_the_file() {
    let value = text_value(|out| {
        for _ in 0..30 {
            out.i32(0).raw([2]).text(&plain("{0}{0}{0}{0}")).size(1).raw([4]);
        }
        out.text(&plain("ha"));
    });
    assert!(value.first_undecoded().unwrap().reason.contains("more work"));
}
