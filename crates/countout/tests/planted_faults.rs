//! Right programs pass, and each is caught once one plausible fault is planted in it.

#![cfg(unix)]

mod common;

use common::judge_source;

/// What is wrong, the text that it replaces, its own text, and the input's first line if the
/// smallest failing input is known.
type Fault = (&'static str, &'static str, &'static str, &'static str);

fn passes_until_broken(study: &str, program: &str, faults: &[Fault]) {
    let check = |text: &str| {
        let text = format!("#include <stdio.h>\n#include <string.h>\n{text}");
        judge_source("main.c", text, &format!("{study} main.c --check")).0
    };
    check(program).has_verdict("accepted", &[]);
    for (fault, right, wrong, input) in faults {
        assert_eq!(program.matches(right).count(), 1, "{fault}");
        let reply = check(&program.replace(right, wrong));
        let verdict = reply.out.lines().next().unwrap_or_default();
        assert!(["wrong answer", "runtime error"].contains(&verdict), "{fault}: {reply:?}");
        assert!(reply.out.contains(&format!("input:    {input}")), "{fault}: {reply:?}");
    }
}

#[test]
fn cards_in_a_ring_buffer() {
    let program = r#"
        enum { SIZE = 500001 };
        int ring[SIZE];
        int main(void) {
            int n, head = 0, tail = 0;
            scanf("%d", &n);
            for (int card = 1; card <= n; card++) ring[tail] = card, tail = (tail + 1) % SIZE;
            while ((tail - head + SIZE) % SIZE > 1) {
                ring[tail] = ring[(head + 1) % SIZE];
                head = (head + 2) % SIZE, tail = (tail + 1) % SIZE;
            }
            printf("%d\n", ring[head]);
        }"#;
    let faults = [
        ("a full ring looks empty", "500001", "500000", "500000\n"),
        ("a zero is missing", "500001", "50001", "50001\n"),
        ("16-bit cards", "int ring", "unsigned short ring", ""),
        ("the last card is left out", "card <= n", "card < n", "1\n"),
        ("the count goes negative", "(tail - head + SIZE) % SIZE", "tail - head", ""),
    ];
    passes_until_broken("cards", program, &faults);
}

#[test]
fn cards_by_formula() {
    let program = r#"
        int main(void) {
            int n, power = 1;
            scanf("%d", &n);
            while (power * 2 < n) power *= 2;
            printf("%d\n", n == 1 ? 1 : 2 * (n - power));
        }"#;
    let faults = [
        ("powers of two give 0", "power * 2 < n", "power * 2 <= n", "2\n"),
        ("one card", "n == 1 ? 1 : ", "", "1\n"),
        ("too few powers", "power * 2 < n", "power * 2 < n && power < 1 << 17", "262145\n"),
        ("odd N past a table", "(n - power)", "(n - power - (n > 66 && n % 2))", "67\n"),
    ];
    passes_until_broken("cards", program, &faults);
}

#[test]
fn balloons_in_an_array() {
    let program = r#"
        int number[1000];
        int move[1001];
        int main(void) {
            int n, at = 0;
            scanf("%d", &n);
            for (int i = 1, by; i <= n; i++) scanf("%d", &by), number[i - 1] = i, move[i] = by;
            for (int left = n - 1;; left--) {
                int popped = number[at], by = move[popped];
                printf("%d ", popped);
                if (left == 0) break;
                memmove(number + at, number + at + 1, (left - at) * sizeof(int));
                at += by > 0 ? by - 1 : by;
                at = (at % left + left) % left;
            }
        }"#;
    let by_value = "int first = 1; while (move[first] != by) first++; printf(\"%d \", first);";
    let mixed_signs = "at += n >= 6 && n <= 9 && by < 0 && move[1] > 0 ? by - 1 : by > 0";
    let faults = [
        ("one lap is added", "(at % left + left) % left", "(unsigned)(at + left) % left", ""),
        ("too few laps", "(at % left + left) % left", "(unsigned)(at + 50 * left) % left", ""),
        ("a move to the right is one too far", "by - 1 : by", "by : by", "3\n"),
        ("8-bit moves", "int move", "signed char move", ""),
        ("a balloon is found by its move", r#"printf("%d ", popped);"#, by_value, "2\n"),
        ("a move of N is taken as none", "move[i] = by", "move[i] = by % n", "3\n"),
        (
            "the last balloon is lost at the limit",
            "i <= n; i++",
            "i <= n && i < 1000; i++",
            "1000\n",
        ),
        ("mixed signs, from 6 to 9 balloons", "at += by > 0", mixed_signs, "6\n"),
    ];
    passes_until_broken("balloons", program, &faults);
}

#[test]
fn josephus_in_an_array() {
    let program = r#"
        int person[1000];
        int main(void) {
            int n, k, at = 0;
            scanf("%d %d", &n, &k);
            for (int i = 0; i < n; i++) person[i] = i + 1;
            for (int left = n; left > 0; left--) {
                at = (at + k - 1) % left;
                printf("%s%d", left == n ? "<" : ", ", person[at]);
                memmove(person + at, person + at + 1, (left - at - 1) * sizeof(int));
            }
            puts(">");
        }"#;
    let faults = [
        ("no space", r#"", ", person"#, r#"",", person"#, "2 1\n"),
        ("K is reduced once, by N", "at + k - 1", "at + (k - 1) % (n - 1 ? n - 1 : 1)", "2 2\n"),
        ("8-bit K", "at + k - 1", "at + (unsigned char)(k - 1)", ""),
        (
            "K = N - 1 counts backwards",
            "at + k - 1",
            "at + (k == n - 1 && n > 12 ? left : k) - 1",
            "13 12\n",
        ),
    ];
    passes_until_broken("josephus", program, &faults);
}

#[test]
fn josephus_in_a_fenwick_tree() {
    let program = r#"
        int tree[1001];
        int main(void) {
            int n, k, rank = 0, top = 1;
            scanf("%d %d", &n, &k);
            while (top * 2 <= n) top *= 2;
            for (int i = 1; i <= n; i++) tree[i] = i & -i;
            for (int left = n; left > 0; left--) {
                rank = (rank + k - 1) % left;
                int at = 0, rest = rank;
                for (int step = top; step; step /= 2)
                    if (at + step <= n && tree[at + step] <= rest) rest -= tree[at += step];
                printf("%s%d", left == n ? "<" : ", ", at + 1);
                for (int i = at + 1; i <= n; i += i & -i) tree[i]--;
            }
            puts(">");
        }"#;
    let faults = [
        ("the descent starts too low", "step = top", "step = top > 256 ? 256 : top", "513 "),
        ("8-bit counts", "int tree", "unsigned char tree", ""),
        ("the descent passes the end", "at + step <= n && ", "", ""),
    ];
    passes_until_broken("josephus", program, &faults);
}
