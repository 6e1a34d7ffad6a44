from: {csv: old.csv}
to: {table: prices, key: [id]}
