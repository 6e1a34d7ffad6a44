description: Copy each new reading to the table readings_archive, once
trigger: {every: 5m}
from: {table: readings, incremental: {column: update_time}}
to: {table: readings_archive}
