from archie.cli import main

raise SystemExit(main())
