from: {csv: in.csv}
to: {table: t, key: [id]}
