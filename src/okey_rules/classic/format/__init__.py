"""How classic games are saved."""
