# These checks call the suite's own tool `test_missing_capability`, which a real server lacks.
server:
  - server-stateless:sep-2575-server-rejects-undeclared-capability
  - server-stateless:sep-2575-missing-capability-http-400
