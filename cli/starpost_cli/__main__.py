from starpost_cli.main import app

app(prog_name="starpost")
