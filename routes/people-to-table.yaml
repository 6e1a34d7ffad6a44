description: Map gender to a code, and keep the table people in data-out/local.db up to date
from: {csv: data-in/people.csv, columns: {phone: text}}
steps:
  - map: {column: gender, values: {Male: 0, Female: 1}}
to: {table: people, mode: upsert, key: [id]}
