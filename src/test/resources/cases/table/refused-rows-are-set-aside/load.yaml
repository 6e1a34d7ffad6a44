on-error: {reject: rejects.csv}
from: {csv: in.csv}
to: {table: people, key: [id]}
