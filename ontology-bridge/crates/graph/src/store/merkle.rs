//! An RFC 6962 tree over the source statements in file order. Its root is the graph's digest.

use sha2::{Digest, Sha256};

pub type Hash = [u8; 32];

/// Leaves under each stored hash. Those below are hashed again for a path, which keeps the tree at 4 bytes a statement.
pub const GROUP: usize = 16;

/// Only the object can hold a line break, so the encoding is unambiguous.
pub fn leaf([subject, property, object]: [&str; 3], buffer: &mut Vec<u8>) -> Hash {
    buffer.clear();
    for part in ["\0", subject, "\n", property, "\n", object] {
        buffer.extend_from_slice(part.as_bytes());
    }
    Sha256::digest(buffer).into()
}

/// One or two hashes' parent. A hash with no sibling moves up as it is.
fn parent(children: &[Hash]) -> Hash {
    let [left, right] = children else { return children[0] };
    let mut bytes = [1; 65];
    bytes[1..33].copy_from_slice(left);
    bytes[33..].copy_from_slice(right);
    Sha256::digest(bytes).into()
}

/// The root of up to a group of leaves, which it overwrites. Adds the siblings above `position` to the path.
pub fn fold(leaves: &mut [Hash], mut position: usize, mut path: impl FnMut(Hash)) -> Hash {
    let mut width = leaves.len();
    while width > 1 {
        if position ^ 1 < width {
            path(leaves[position ^ 1]);
        }
        for pair in 0..width.div_ceil(2) {
            leaves[pair] = parent(&leaves[2 * pair..width.min(2 * pair + 2)]);
        }
        (width, position) = (width.div_ceil(2), position / 2);
    }
    leaves[0]
}

/// Appends every level above the groups' hashes. The root comes last.
pub fn complete(mut tree: Vec<Hash>) -> Vec<Hash> {
    if tree.is_empty() {
        tree.push(Sha256::digest([]).into());
    }
    let mut level = 0..tree.len();
    while level.len() > 1 {
        for left in level.clone().step_by(2) {
            tree.push(parent(&tree[left..level.end.min(left + 2)]));
        }
        level = level.end..tree.len();
    }
    tree
}

/// The audit path of one statement, from the leaf up.
pub fn path(tree: &[Hash], size: usize, statement: usize, leaf_at: impl FnMut(usize) -> Hash) -> Vec<Hash> {
    let mut position = statement / GROUP;
    let mut leaves: Vec<Hash> = (position * GROUP..size.min((position + 1) * GROUP)).map(leaf_at).collect();
    let mut path = Vec::new();
    fold(&mut leaves, statement % GROUP, |sibling| path.push(sibling));
    let (mut start, mut width) = (0, size.div_ceil(GROUP));
    while width > 1 {
        if position ^ 1 < width {
            path.push(tree[start + (position ^ 1)]);
        }
        (start, width, position) = (start + width, width.div_ceil(2), position / 2);
    }
    path
}

pub fn hex(hash: &[u8]) -> String {
    hash.iter()
        .flat_map(|byte| [byte >> 4, byte & 15])
        .map(|digit| b"0123456789abcdef"[digit as usize] as char)
        .collect()
}
