exit: 1
says: ['in.csv:3', 'join', '"x7"']
absent: [out.csv]
