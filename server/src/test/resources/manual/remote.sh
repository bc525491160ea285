# The host is this machine, reached without a network.
mkdir -p .config/clide
printf '[hosts.gpu-box]\ncommand = ["clide", "worker"]\n' >.config/clide/config.toml
