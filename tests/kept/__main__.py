from tests.kept.making import main

main()
