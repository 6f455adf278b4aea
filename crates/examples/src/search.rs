//! Which binary search is the fastest, from the first cache to main memory?

/// Each search finds the first number that is not below the key.
fn branchless(list: &[u32], key: u32) -> Option<u32> {
    let (mut start, mut length) = (0, list.len());
    while length > 1 {
        let half = length / 2;
        start = std::hint::select_unpredictable(list[start + half - 1] < key, start + half, start);
        length -= half;
    }
    list.get(start + usize::from(list[start] < key)).copied()
}

/// The list as a tree in breadth-first order, where the children of node k are 2k and 2k + 1.
fn eytzinger(list: &[u32]) -> Vec<u32> {
    fn fill(tree: &mut [u32], node: usize, sorted: &mut std::slice::Iter<u32>) {
        if node < tree.len() {
            fill(tree, 2 * node, sorted);
            tree[node] = *sorted.next().unwrap();
            fill(tree, 2 * node + 1, sorted);
        }
    }
    let mut tree = vec![0; list.len() + 1];
    fill(&mut tree, 1, &mut list.iter());
    tree
}

fn descend(tree: &[u32], key: u32) -> Option<u32> {
    let mut node = 1;
    while node < tree.len() {
        node = 2 * node + usize::from(tree[node] < key);
    }
    // Go back up to the last left turn.
    node >>= node.trailing_ones() + 1;
    (node > 0).then(|| tree[node])
}

#[global_allocator]
static ALLOCATOR: countout::CountingAllocator = countout::CountingAllocator;

fn main() -> std::process::ExitCode {
    countout::Bench::new("search")
        .about("Finds a random key in a sorted list of 32-bit numbers.")
        .axis("bytes")
        .sizes((6..=14).map(|power| 4u64.pow(power)))
        .input(|bytes, _seed| Vec::from_iter((0..bytes.div_ceil(4) as u32).map(|i| 2 * i)))
        .queries(|list, seed| (seed % (2 * list.len() as u64)) as u32)
        .contender("partition_point", |list, &key| {
            list.get(list.partition_point(|&number| number < key)).copied()
        })
        .contender("branchless", |list, &key| branchless(list, key))
        .prepared("eytzinger", |list| eytzinger(list), |tree, &key| descend(tree, key))
        .run()
}
