exit: 2
says: ['route.yaml:3', 'two columns named "id"']
absent: [out.csv]
