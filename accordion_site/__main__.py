from accordion_site.cli import main

main()
