exit: 2
says: ['route.yaml:3', 'join', '"id" (integer) cannot be compared with "id" (date)']
absent: [out.csv]
