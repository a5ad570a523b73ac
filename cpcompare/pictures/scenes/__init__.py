"""How each problem looks: an optional module per problem, named by its stem, with a `SCENE`."""
