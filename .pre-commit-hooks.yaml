- id: catcache-sim-audit
  name: PostgreSQL names that would be cut or collide
  description: Runs the whole history of migrations, so give its folder or schema file in args.
  entry: .make/pre-commit.sh
  language: script
  args: [migrations]
  pass_filenames: false
  files: '\.sql$'
