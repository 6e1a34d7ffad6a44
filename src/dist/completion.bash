# Completes Samovar's commands and options. Source this file from ~/.bashrc or ~/.zshrc.
eval "$(samovar completion)"
