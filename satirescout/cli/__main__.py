from satirescout.cli import main

main()
