# $(call quote,text) is one shell word, whatever the text holds.
quote = '$(subst ','\'',$(1))'
