//! Files a second on one thread: `cargo bench -p gantry-package -- FOLDER`.

#[path = "../tests/whole.rs"]
mod whole;

use std::hint::black_box;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::Instant;

use gantry_package::{Header, Package};

const ROUNDS: usize = 9;

fn main() {
    let Some(folder) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        return eprintln!("usage: cargo bench -p gantry-package -- ABSOLUTE_FOLDER");
    };
    let mut files = whole::packages_under(Path::new(&folder));
    files.retain(|path| Package::open(path).is_ok());
    let (mut decoded, mut exports) = (0, 0);
    for (whole, all) in files.iter().map(|path| decode(path)) {
        decoded += whole;
        exports += all;
    }
    println!("{} packages; {decoded} of {exports} exports decode fully", files.len());
    println!("headers      {:>7.0} files/s", rate(&files, read_header));
    println!("full decode  {:>7.0} files/s", rate(&files, decode));

    files.retain(|path| read_header_with_uasset(path));
    let (ours, theirs) = (rate(&files, read_header), rate(&files, read_header_with_uasset));
    println!(
        "on the {} headers that `uasset` reads: {ours:.0} against {theirs:.0} files/s, {:.1} times",
        files.len(),
        ours / theirs
    );
}

/// The median rate over several rounds.
fn rate<T>(files: &[PathBuf], read: impl Fn(&Path) -> T) -> f64 {
    let mut rates = [0.0; ROUNDS].map(|_| {
        let start = Instant::now();
        files.iter().for_each(|path| drop(black_box(read(path))));
        files.len() as f64 / start.elapsed().as_secs_f64()
    });
    rates.sort_by(f64::total_cmp);
    rates[ROUNDS / 2]
}

fn read_header(path: &Path) -> Header {
    Header::open(path).expect("it opened before")
}

/// It seeks often, and so is faster over a whole file in memory than through a `BufReader`.
fn read_header_with_uasset(path: &Path) -> bool {
    std::fs::read(path).is_ok_and(|bytes| uasset::AssetHeader::new(Cursor::new(bytes)).is_ok())
}

/// How many exports decode fully, and how many there are.
fn decode(path: &Path) -> (usize, usize) {
    let package = Package::open(path).expect("it opened before");
    drop(black_box(package.metadata()));
    let count = package.header().exports().len();
    let is_whole = |&index: &usize| whole::decode_export(&package, index).unwrap_or(false);
    ((0..count).filter(is_whole).count(), count)
}
