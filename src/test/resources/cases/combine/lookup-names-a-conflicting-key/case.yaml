exit: 1
says: ['in.csv:3', 'lookup', 'id = "2"', 'pick']
absent: [out.csv]
