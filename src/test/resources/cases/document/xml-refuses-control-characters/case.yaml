exit: 1
says: ["in.csv:3", XML cannot hold]
absent: [out.xml]
