//! The assignment problem, by the Hungarian method with shortest augmenting paths.

/// Gives each row a column of its own, at the least total cost. There must be enough columns.
pub(super) fn cheapest(costs: &[Vec<i64>]) -> Vec<usize> {
    let columns = costs.first().map_or(0, Vec::len);
    // The extra column is where each search starts.
    let start = columns;
    let mut row_price = vec![0; costs.len()];
    let mut column_price = vec![0; columns + 1];
    let mut holder: Vec<Option<usize>> = vec![None; columns + 1];

    for new_row in 0..costs.len() {
        holder[start] = Some(new_row);
        let mut slack = vec![i64::MAX; columns];
        let mut came_from = vec![start; columns];
        let mut is_reached = vec![false; columns + 1];
        let mut at = start;
        while let Some(row) = holder[at] {
            is_reached[at] = true;
            let (mut step, mut next) = (i64::MAX, start);
            for column in (0..columns).filter(|&column| !is_reached[column]) {
                let reduced = costs[row][column] - row_price[row] - column_price[column];
                if reduced < slack[column] {
                    (slack[column], came_from[column]) = (reduced, at);
                }
                if slack[column] < step {
                    (step, next) = (slack[column], column);
                }
            }
            for column in 0..=columns {
                match holder[column].filter(|_| is_reached[column]) {
                    Some(row) => {
                        row_price[row] += step;
                        column_price[column] -= step;
                    }
                    None => slack[column] -= step,
                }
            }
            at = next;
        }
        while at != start {
            holder[at] = holder[came_from[at]];
            at = came_from[at];
        }
    }

    let mut chosen = vec![0; costs.len()];
    for (column, row) in holder[..columns].iter().enumerate() {
        if let Some(row) = row {
            chosen[*row] = column;
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;

    fn by_trying_all(costs: &[Vec<i64>], taken: u32) -> i64 {
        let Some((row, rest)) = costs.split_first() else { return 0 };
        let free = (0..row.len()).filter(|column| taken >> column & 1 == 0);
        free.map(|column| row[column] + by_trying_all(rest, taken | 1 << column)).min().unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_assignment_is_cheaper(costs in vec(vec(-50..50i64, 6), 1..=6)) {
            let chosen = cheapest(&costs);
            let total: i64 = costs.iter().zip(&chosen).map(|(row, &column)| row[column]).sum();
            prop_assert_eq!(total, by_trying_all(&costs, 0));
            let distinct: std::collections::HashSet<_> = chosen.iter().collect();
            prop_assert_eq!(distinct.len(), costs.len());
        }
    }
}
