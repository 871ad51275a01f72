use super::{Index, Query};

const WIDTH: usize = 32;

fn vector(seed: usize) -> Vec<i8> {
    let mut state = (seed as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut next = || {
        state = (state ^ (state >> 29)).wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as i8
    };
    (0..WIDTH).map(|_| next()).collect()
}

/// Every third address is below `a`, and every hundredth below `b`.
fn address(number: usize) -> String {
    let parent = if number % 100 == 1 { "b" } else { ["a", "c", "c"][number % 3] };
    format!("{parent}.{number}")
}

fn filled(count: usize, scan_limit: usize) -> Index {
    let mut index = Index::new(WIDTH, scan_limit);
    for number in 0..count {
        index.set(&address(number), 1, &vector(number)).unwrap();
    }
    index.settle().unwrap();
    index
}

fn nearest(index: &Index, seed: usize, prefix: &str, limit: usize) -> Vec<String> {
    let vector = vector(seed);
    let found = index.nearest(&Query { vector: &vector, prefix, limit, also: &[] }).unwrap();
    found.iter().map(|(address, _)| address.to_string()).collect()
}

#[test]
fn the_graph_finds_what_a_scan_finds_while_it_is_linked_and_after() {
    let (exact, graph) = (filled(3000, usize::MAX), filled(3000, 0));
    assert_eq!((exact.unlinked(), graph.unlinked()), (0, 3000));
    for linked in [1500, 3000] {
        while graph.unlinked() > 3000 - linked {
            assert!(graph.link());
        }
        for prefix in ["", "a.", "b."] {
            for seed in 5000..5010 {
                assert_eq!(nearest(&graph, seed, prefix, 10), nearest(&exact, seed, prefix, 10), "below {prefix}");
            }
        }
    }
    assert!(!graph.link());
}

#[test]
fn a_scan_that_is_shared_among_threads_finds_the_same() {
    let mut index = filled(80_000, usize::MAX);
    let found = [1, 3].map(|cores| {
        index.cores = cores;
        [0, 26_666, 79_999].map(|seed| nearest(&index, seed, "", 10))
    });
    assert_eq!(found[0], found[1]);
    assert_eq!(found[1][2][0], address(79_999));
}

#[test]
fn only_a_newer_version_replaces_or_removes() {
    for scan_limit in [0, usize::MAX] {
        let mut index = filled(50, scan_limit);
        while index.link() {}
        index.set("c.7", 1, &[]).unwrap();
        assert_eq!(nearest(&index, 7, "", 1), ["c.7"]);
        index.set("c.7", 2, &[vector(900), vector(901)].concat()).unwrap();
        index.set("c.8", 2, &[]).unwrap();
        index.settle().unwrap();
        assert_eq!([nearest(&index, 900, "", 1), nearest(&index, 901, "", 1)], [["c.7"], ["c.7"]]);
        assert_eq!(nearest(&index, 7, "", 100).len(), 49);
    }
}

#[test]
fn removed_vectors_give_their_room_back() {
    let mut index = filled(50, 0);
    for number in 1..50 {
        index.set(&address(number), 2, &[]).unwrap();
    }
    index.settle().unwrap();
    assert_eq!(index.vectors, vector(0));
    assert_eq!(nearest(&index, 9, "", 10), ["a.0"]);
}
