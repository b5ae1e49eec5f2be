packages:
  - packages/*
  - examples/*
  - fixtures
  - tests
  - bench
