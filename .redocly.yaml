extends:
  - recommended-strict
rules:
  # The project names no licence.
  info-license: off
  info-license-url: off
  info-license-strict: off
  # The server is one that its users host, on localhost by default.
  no-server-example.com: off
