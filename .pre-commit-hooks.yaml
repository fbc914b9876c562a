- id: catcache-sim-audit
  name: PostgreSQL names that would be cut or collide
  description: Runs the whole history of migrations, so give its folder or schema file in args.
  entry: .make/pre-commit.sh
  language: script
  args: [migrations]
  pass_filenames: false
  # A plan, a marker or a file of accepted findings can have any name, and a deleted file counts too.
  always_run: true
