exit: 1
says: ['in.csv:2', '"NA"', 'nulls']
absent: [out.csv]
