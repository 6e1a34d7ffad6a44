exit: 1
says: ['window', '"big"', 'limit of an integer']
absent: [out.csv]
