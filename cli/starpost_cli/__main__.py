from starpost_cli.main import app

# Child processes import their parent's main module.
if __name__ == "__main__":
    app(prog_name="starpost")
