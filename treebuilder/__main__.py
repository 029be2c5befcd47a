from treebuilder.cli import main

main()
