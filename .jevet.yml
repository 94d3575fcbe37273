# yaml-language-server: $schema=jevet.schema.json
context: jevet, a command-line tool in TypeScript on Deno that vets git changes.
# The corpus holds faults on purpose.
exclude: [fixtures/**]
