from tablectl.cli.main import main

main(prog_name="tablectl")
