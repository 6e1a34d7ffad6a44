exit: 1
says: ['in.csv:3', 'negative pay (pay is "-5")']
absent: [out.csv]
